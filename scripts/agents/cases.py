"""The benchmark's cases, and the scenarios that play them."""

import copy
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "benchmarks/agents"
THREAD_ROUNDS = 13
ABLATION_ROUNDS = 5
ABLATIONS = ["no_decision", "no_examples", "no_check"]
HISTORY_TURNS = 200
SMALL_TALK = ["I had not thought about it much.", "People have argued about this for years.", "Hard to say, really."]

Json = dict[str, Any]


@dataclass(frozen=True)
class Cases:
    """One half of the cases: `tuning` or `test`."""

    half: str
    seed: int
    thread_rounds: int = THREAD_ROUNDS

    def pairs(self, language: str = "") -> list[Json]:
        """Each has a post, a value that agrees with it and one that disagrees. `language` is "" or ".zh"."""
        return read_lines(CASES / self.half / f"pairs{language}.jsonl")

    def posts(self) -> list[Json]:
        """Each has a post in English or Chinese, and its `sides`."""
        return read_lines(CASES / self.half / "posts.jsonl")

    def planted(self) -> list[Json]:
        """The judge's replies to the posts of the pairs, with a person whom each fits and one whom it does not."""
        pairs = {pair["post"]: pair for pair in self.pairs()}
        replies = [one for one in read_lines(ROOT / f"benchmarks/judge/{self.half}.jsonl") if one["post"] in pairs]
        return [
            one | {"person": with_value(index, pairs[one["post"]][f"{side}s"]), "contradicts": side != one["side"]}
            for index, one in enumerate(replies)
            for side in ["agree", "disagree"]
        ]

    def facts(self) -> list[Json]:
        """Each has an exchange that plants it, a post that probes for it, and a pattern that shows its use."""
        return read_lines(CASES / self.half / "facts.jsonl")

    def labelled_replies(self) -> list[Json]:
        """Simulated replies to tuning posts, each with the side that it takes."""
        return read_lines(CASES / "tuning/replies.jsonl")

    def thread(self) -> Json:
        """A post, and eight people without catchphrases, each with the side that they should take, if any."""
        thread: Json = json.loads((CASES / self.half / "thread.json").read_text(encoding="utf-8"))
        for person in thread["people"]:
            if "example" in person:
                file = ROOT / "profiles/people" / f"{person['example']}.json"
                person["profile"] = json.loads(file.read_text(encoding="utf-8"))
            person["profile"]["behavior_traits"]["slang"] = []
        return thread

    def pair_scenarios(self) -> list[Json]:
        """The two people of a pair get the next two voices, so a voice says nothing about a side."""
        scenarios = []
        for index, pair in enumerate(self.pairs()):
            people = [with_value(2 * index + at, pair[side]) for at, side in enumerate(["agrees", "disagrees"])]
            for agent in ["full", "plain"]:
                scenario = self.scenario(f"pair {index}", agent, people, [pair["post"]], mode="broadcast")
                scenarios.append(scenario | {"seed": self.seed + index})
        return scenarios

    def chinese_pair_scenarios(self) -> list[Json]:
        """The stance reader knows no Chinese, so nobody writes a reply."""
        scenarios = []
        for index, pair in enumerate(self.pairs(".zh")):
            people = [with_value(2 * index + at, pair[side], ".zh") for at, side in enumerate(["agrees", "disagrees"])]
            name, posts = f"Chinese pair {index}", [pair["post"]]
            scenarios.append(self.scenario(name, "full", people, posts, mode="broadcast", action="like"))
        return scenarios

    def thread_scenarios(self, agents: list[str], rounds: int) -> list[Json]:
        """A shorter thread on one seed is the start of the longer."""
        thread = self.thread()
        people = [person["profile"] for person in thread["people"]]
        return [self.scenario("thread", agent, people, [thread["post"]], rounds=rounds) for agent in agents]

    def probe_scenarios(self) -> list[Json]:
        probes = [fact["probe"] for fact in self.facts()]
        return [
            self.scenario("probes", agent, [rememberer()], probes, mode="broadcast", memory="carry")
            for agent in ["full", "plain"]
        ]

    def history(self) -> list[Json]:
        """The facts, evenly spread among opinions and small talk about the posts of the pairs."""
        pairs = [pair for half in ["tuning", "test"] for pair in Cases(half, self.seed).pairs()]
        opinions = [{"topic": pair["post"], "view": pair["agrees"] + "."} for pair in pairs]
        chat = [{"topic": pair["post"], "view": line} for line in SMALL_TALK for pair in pairs]
        facts = self.facts()
        history = (opinions + chat)[: HISTORY_TURNS - len(facts)]
        history = history[::2] + history[1::2]
        for index, fact in enumerate(facts):
            history.insert(index * HISTORY_TURNS // len(facts), {"topic": fact["topic"], "view": fact["view"]})
        return history

    def scenario(self, name: str, agent: str, people: list[Json], posts: list[str], **fields: object) -> Json:
        fixed = {"action": "reply", "memory": "clean", "seed": self.seed}
        return {"name": self.name(name, agent), "agent": agent, "people": people, "posts": posts} | fixed | fields

    def name(self, name: str, agent: str) -> str:
        return f"{self.half} {name}, {agent}, seed {self.seed}"


def rememberer() -> Json:
    """The person who has the history."""
    return voices()[0] | {"id": "rememberer"}


def with_value(index: int, value: str, language: str = "") -> Json:
    """A voice, with the value among its own, which bear on no post."""
    person = copy.deepcopy(voices(language)[index % len(voices(language))])
    person["values"].insert(index // 2 % (len(person["values"]) + 1), value)
    return person


def voices(language: str = "") -> list[Json]:
    found: list[Json] = json.loads((CASES / f"voices{language}.json").read_text(encoding="utf-8"))
    return found


def read_lines(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
