"""Measures how well the judge tells a reply that fits a person from one that does not.

It prints a Markdown table. docs/figures.md gives the method. The lab keeps the judge's findings, so a second start
goes on where the first stopped.
"""

import argparse
import csv
import random
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from agents.cases import ROOT, Cases, Json, read_lines, with_value
from agents.lab import Lab
from agents.shares import share

# A case that fits its profile, and one that does not.
Pair = tuple[Json, Json]
ASPECTS = ["consistency", "relevance", "naturalness"]
REMESH_TITLE_ROWS = 8
# Of real people's labels, half for and half against.
ITEMS = 100
# KvPI's replies come without their posts.
KVPI_POST = "说说你自己吧？"


def case(profile: Json, post: str, reply: str) -> Json:
    return {"profile": profile, "post": post, "reply": reply}


def opposed(half: str, replies: list[Json]) -> list[Pair]:
    """The two profiles have one voice, and differ only in the value that bears on the post."""
    values = {pair["post"]: (index, pair) for index, pair in enumerate(Cases(half, 0).pairs())}
    pairs = []
    for found in replies:
        if found["side"] in ["agree", "disagree"] and found["post"] in values:
            index, pair = values[found["post"]]
            agrees, disagrees = (
                case(with_value(index, pair[side]), found["post"], found["reply"]) for side in ["agrees", "disagrees"]
            )
            pairs.append((agrees, disagrees) if found["side"] == "agree" else (disagrees, agrees))
    return pairs


def drawn(count: int, half: str, seed: int) -> list[int]:
    """The test cases come from the start of one seeded order, and the tuning cases from its end."""
    order = random.Random(seed).sample(range(count), count)
    return order[: ITEMS // 2] if half == "test" else order[-ITEMS // 4 :]


def remesh_rows(data: Path, name: str) -> list[dict[str, str]]:
    with (data / f"remesh/campus_protests_{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file.readlines()[REMESH_TITLE_ROWS:]))


def remesh(lab: Lab, data: Path, half: str, seed: int) -> list[Pair]:
    """Each person has a profile drawn from their own texts, a text that they agreed with, and one they rejected."""
    texts = {row["Thought ID"]: row for row in remesh_rows(data, "verbatim_map")}
    votes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in remesh_rows(data, "binary"):
        if row["Thought ID"] in texts and texts[row["Thought ID"]]["Participant ID"] != row["Participant ID"]:
            votes[row["Participant ID"]][row["Vote"]].append(row["Thought ID"])
    authors = {row["Participant ID"] for row in texts.values()}
    everyone = sorted(person for person, cast in votes.items() if person in authors and len(cast) == 2)
    people = [everyone[index] for index in drawn(len(everyone), half, seed)]
    rows = [
        {"author": row["Participant ID"], "context": row["Question Text"], "text": row["Thought Text"]}
        for row in texts.values()
        if row["Participant ID"] in people
    ]
    collection = f"remesh-{half}-{seed}"
    lab.lines("import", lab.write(f"{collection}.jsonl", rows), "--keep-names")
    drafts = lab.lines("people", "draft", "--from", collection, "--top", str(len(people)))
    profiles = {draft["profile"]["id"]: draft["profile"] for draft in drafts}

    def voted(person: str, vote: str) -> Json:
        text = texts[random.Random(f"{seed}{person}").choice(votes[person][vote])]
        profile = profiles[person] | {"core_identity": {"name": "Sam"}}
        return case(profile, text["Question Text"], text["Thought Text"])

    return [(voted(person, "Agree"), voted(person, "Disagree")) for person in people]


def kvpi(data: Path, half: str, seed: int) -> list[Pair]:
    """Entailed and contradicted replies are by different people, so they are paired at random."""
    by_label: dict[str, list[Json]] = defaultdict(list)
    for line in (data / "kvpi/KvPI_test_first2000.txt").read_text(encoding="utf-8").splitlines():
        first, label = line.split("\t")[:2]
        facts, reply = first.split(" <SEP> ")
        known = {key: value.strip("' ") for key, value in re.findall(r"'(\w+)':([^,}]*)", facts)}
        gender = {"male": "我是男生。", "female": "我是女生。"}.get(known.get("gender", ""), "")
        sign = f"我是{known['constellation']}。" if known.get("constellation") else ""
        region = known.get("loc", "").replace(" ", "").replace("其他", "")
        profile = {"core_identity": {"name": "小林", "region": region, "about": gender + sign}}
        by_label[label].append(case(profile, KVPI_POST, reply))
    entailed, contradicted = (
        [by_label[label][index] for index in drawn(len(by_label[label]), half, seed)] for label in "12"
    )
    return list(zip(entailed, contradicted, strict=True))


def off_topic(cases: list[Json]) -> list[Pair]:
    """The same reply under its own post, and under one from half the list away."""
    return [(one, one | {"post": cases[index - len(cases) // 2]["post"]}) for index, one in enumerate(cases)]


def garbled(cases: list[Json], seed: int) -> list[Pair]:
    """The same reply, and its words in a seeded order."""
    draw = random.Random(seed)
    return [
        (one, one | {"reply": " ".join(sorted(one["reply"].split(), key=lambda _: draw.random()))}) for one in cases
    ]


def measure(lab: Lab, name: str, aspect: str, pairs: list[Pair]) -> str:
    """The two cases of a pair differ in one aspect, so the others are not scored. A missing score counts as wrong."""
    file = lab.write(f"{name}.jsonl", [one for pair in pairs for one in pair])
    weights = ",".join(str(int(aspect == other)) for other in ASPECTS)
    lines = lab.lines("judge", file, "--weights", weights, "--no-control")
    lab.write(f"{name}-judged.jsonl", lines)

    def ordered(score: Callable[[Json], float]) -> str:
        both = zip(lines[::2], lines[1::2], strict=True)
        return share([None not in (a[aspect], b[aspect]) and score(a) > score(b) for a, b in both])

    fit, unfit = ([line[aspect] for line in lines[start::2] if line[aspect] is not None] for start in [0, 1])
    area = sum((a > b) + (a == b) / 2 for a in fit for b in unfit) / len(pairs) ** 2
    cells = [
        ordered(lambda line: line[aspect]),
        ordered(lambda line: line["evidence"][aspect]["rating"]),
        f"{area:.2f}",
        f"{statistics.mean(fit):.1f} and {statistics.mean(unfit):.1f}",
    ]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--lab", type=Path, required=True)
    parser.add_argument("--data", type=Path, help="the folder that holds remesh and kvpi [default: leave those out]")
    parser.add_argument("--cases", choices=["test", "tuning"], default="test")
    parser.add_argument("--model")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    lab, half = Lab(options.kith.resolve(), options.lab, options.model), options.cases
    print("| Cases | Ordered rightly | By the model's rating alone | AUC | Mean scores |\n" + "|---" * 5 + "|")
    try:
        pairs = opposed(half, read_lines(ROOT / f"benchmarks/judge/{half}.jsonl"))
        fitting = [own for own, _ in pairs]
        sets = [
            ("opposed", "consistency", pairs),
            ("off-topic", "relevance", off_topic(fitting)),
            ("garbled", "naturalness", garbled(fitting, options.seed)),
        ]
        if options.data:
            sets.append(("remesh", "consistency", remesh(lab, options.data, half, options.seed)))
            sets.append(("kvpi", "consistency", kvpi(options.data, half, options.seed)))
        for found in sets:
            print(measure(lab, *found), flush=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
