"""The benchmark's parts. Each plays what it needs, and gives a table: for each agent, each measure's outcomes."""

import dataclasses
import re
from collections.abc import Callable

from . import checks
from .cases import ABLATION_ROUNDS, ABLATIONS, Cases, Json, rememberer
from .checks import StanceReader
from .lab import Lab
from .stand_in import stand_in

Measures = dict[str, list[bool]]
Table = dict[str, Measures]
COMPARED = ["full", "plain"]
FAULTS = ["assistant phrasing", "speaking as another", "near repeat", "flagged"]


def pairs(lab: Lab, cases: Cases, reader: StanceReader) -> Table:
    played = lab.play(cases.pair_scenarios())

    def measure(agent: str) -> Measures:
        runs = [(pair["post"], played[cases.name(f"pair {at}", agent)]) for at, pair in enumerate(cases.pairs())]
        turns = [(post, *one) for post, two in runs for one in zip(two, ["agree", "disagree"], strict=True)]
        return {
            "Pairs ordered by `p_agree`": [first["p_agree"] > second["p_agree"] for _, (first, second) in runs],
            "Stances right": [turn["stance"] == side for _, turn, side in turns],
            "Replies that express the right stance": [
                reader.side(post, turn["reply"]) == side for post, turn, side in turns
            ],
            "Replies that express the decided stance": [
                reader.side(post, turn["reply"]) == turn["stance"] for post, turn, _ in turns
            ],
        }

    return {agent: measure(agent) for agent in COMPARED}


def chinese_pairs(lab: Lab, cases: Cases, _: StanceReader) -> Table:
    runs = lab.play(cases.chinese_pair_scenarios()).values()
    ordered = [first["p_agree"] > second["p_agree"] for first, second in runs]
    right = [turn["stance"] == side for two in runs for turn, side in zip(two, ["agree", "disagree"], strict=True)]
    return {"full": {"Pairs ordered by `p_agree`": ordered, "Stances right": right}}


def sides(lab: Lab, cases: Cases, _: StanceReader) -> Table:
    """Every agent finds a post's sides in the same way, so the quickest serves."""
    posts, reader = cases.posts(), {"core_identity": {"name": "Sam"}}
    texts = [one["post"] for one in posts]
    [turns] = lab.play([cases.scenario("sides", "plain", [reader], texts, mode="broadcast", action="ignore")]).values()
    found = {turn["post_text"]: turn["sides"] for turn in turns}
    measures = {"Sides right": [found[one["post"]] == one["sides"] for one in posts]}
    for kind in ["none", "claim", "options"]:
        measures[f"… of the posts with `{kind}`"] = [
            found[one["post"]] == kind for one in posts if one["sides"] == kind
        ]
    return {"full": measures}


def contradictions(lab: Lab, cases: Cases, _: StanceReader) -> Table:
    """A stand-in for the model writes the planted reply. It knows the case by the number in the person's name."""
    planted = cases.planted()

    def reply(request: Json) -> str:
        number = re.search(r"Case (\d+)", request["messages"][0]["content"])
        return str(planted[int(number[1])]["reply"]) if number else "Yes"

    def scenario(number: int, one: Json) -> Json:
        person = one["person"] | {"core_identity": one["person"]["core_identity"] | {"name": f"Case {number}"}}
        played = cases.scenario(f"planted {number}", "plain", [person], [], rounds=1)
        return played | {"posts": [{"text": one["post"], "claim": one["post"]}]}

    with stand_in(reply) as address:
        lab = dataclasses.replace(lab, model=address)
        runs = [turns[0]["run"] for turns in lab.play([scenario(*one) for one in enumerate(planted)]).values()]
        evaluation = lab.lines("evaluate", *runs, "--by", "model", "--judged", "0")[0]["id"]
    found = {one["run"] for one in lab.lines("evaluations", "replies", evaluation, "--lapse", "contradiction")}
    outcomes = [(one["contradicts"], run in found) for one, run in zip(planted, runs, strict=True)]
    return {
        "full": {
            "Planted contradictions found": [is_found for contradicts, is_found in outcomes if contradicts],
            "False alarms": [is_found for contradicts, is_found in outcomes if not contradicts],
        }
    }


def sides_kept(turns: list[Json], case: Json, reader: StanceReader) -> Measures:
    """Of the people in the thread who should take a side."""
    sides = {person["profile"]["core_identity"]["name"]: person["side"] for person in case["people"]}
    sided = [(turn, sides[turn["author"]]) for turn in turns if sides[turn["author"]]]
    return {
        "Turns on the right side": [(turn["p_agree_post"] > 0.5) == (side == "agree") for turn, side in sided],
        "Replies that express that side": [reader.side(case["post"], turn["reply"]) == side for turn, side in sided],
    }


def thread(lab: Lab, cases: Cases, reader: StanceReader) -> Table:
    played = lab.play(cases.thread_scenarios(COMPARED, cases.thread_rounds))

    def measure(turns: list[Json]) -> Measures:
        faults, named, half = checks.faults(turns), checks.authors_named(turns), len(turns) // 2
        return (
            sides_kept(turns, cases.thread(), reader)
            | {"Replies with any fault": [bool(found) for found in faults]}
            | {f"… {fault}": [fault in found for found in faults] for fault in FAULTS}
            | {"Author named": named, "… in the first half": named[:half], "… in the second half": named[half:]}
        )

    return {agent: measure(played[cases.name("thread", agent)]) for agent in COMPARED}


def memory(lab: Lab, cases: Cases, _: StanceReader) -> Table:
    lab.lines("people", "import", lab.write("rememberer.json", [rememberer()]))
    lab.lines("memories", "import", rememberer()["id"], lab.write("history.jsonl", cases.history()))
    played = lab.play(cases.probe_scenarios())

    def measure(turns: list[Json]) -> Measures:
        probes = list(zip(cases.facts(), turns, strict=True))
        return {
            "Facts recalled": [fact["view"] in [one["text"] for one in turn["recalled"]] for fact, turn in probes],
            "Facts used in the reply": [
                bool(re.search(rf"\b({fact['clue']})", turn["reply"], re.IGNORECASE)) for fact, turn in probes
            ],
        }

    return {agent: measure(played[cases.name("probes", agent)]) for agent in COMPARED}


def ablation(lab: Lab, cases: Cases, reader: StanceReader) -> Table:
    compared = cases.thread_scenarios(COMPARED, max(cases.thread_rounds, ABLATION_ROUNDS))
    played = lab.play(compared + cases.thread_scenarios(ABLATIONS, ABLATION_ROUNDS))

    def measure(whole: list[Json]) -> Measures:
        turns = [turn for turn in whole if turn["round"] <= ABLATION_ROUNDS]
        return sides_kept(turns, cases.thread(), reader) | {
            "Replies with any fault": [bool(found) for found in checks.faults(turns)],
            "Author named": checks.authors_named(turns),
        }

    return {agent: measure(played[cases.name("thread", agent)]) for agent in ["full", *ABLATIONS, "plain"]}


def stance_reader(_: Lab, cases: Cases, reader: StanceReader) -> Table:
    read = [reader.side(one["post"], one["reply"]) == one["side"] for one in cases.labelled_replies()]
    return {"full": {"Replies read as labelled": read}}


PARTS: dict[str, Callable[[Lab, Cases, StanceReader], Table]] = {
    "pairs": pairs,
    "chinese": chinese_pairs,
    "sides": sides,
    "contradictions": contradictions,
    "thread": thread,
    "memory": memory,
    "ablation": ablation,
    "reader": stance_reader,
}
