"""Asks simulated respondents a real survey's statements, and sets their shares beside the real ones, by party.

The data folder holds people.jsonl, with a profile for each respondent whose `about` names their party, and answers.csv,
with the columns person, post and stance.
"""

import argparse
import csv
import json
import random
import time
from pathlib import Path
from statistics import mean

from agents.cases import Json
from agents.lab import Lab

PARTIES = ["Democrat", "Republican"]
OPTIONS = ["Agree", "Disagree"]
CHOICE = {
    "id": "news",
    "type": "choice",
    "text": "Where do you get most of your news?",
    "options": ["Television", "Newspapers", "Radio", "Social media"],
}


def party_of(person: Json) -> str:
    return next((party for party in PARTIES if party in person["core_identity"]["about"]), "Independent")


def ask(lab: Lab, questions: list[Json], *flags: str | Path) -> tuple[dict[str, Json], float]:
    """Each question's summary, and the seconds that the survey took."""
    started = time.monotonic()
    lines = lab.lines("survey", lab.write("survey.json", [{"questions": questions}]), "--seed", "1", *flags)
    return {line["question"]: line for line in lines if "distributions" in line}, time.monotonic() - started


def shares(summary: Json) -> dict[str, list[float]]:
    return {
        found["group"]: [share["estimate"]["value"] for share in found["shares"]] for found in summary["distributions"]
    }


def compare(statement: str, said: dict[str, list[float]], answers: list[Json], parties: dict[str, str]) -> Json:
    """The real shares are those of all respondents, and not only of the sample."""

    def real(group: str) -> float:
        own = [row for row in answers if row["post"] == statement and group in ("", parties[row["person"]])]
        return sum(1 for row in own if row["stance"] == "agree") / len(own)

    first, second = PARTIES
    return {
        "statement": statement,
        "share": said[""][0],
        "real_share": real(""),
        "error": abs(said[""][0] - real("")),
        "party_error": mean(abs(own[0] - real(group)) for group, own in said.items() if group),
        "gap": said[first][0] - said[second][0],
        "real_gap": real(first) - real(second),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--lab", type=Path, required=True, help="a new folder")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--people", type=int, default=300)
    parser.add_argument("--model")
    options = parser.parse_args()
    lab = Lab(options.kith, options.lab, options.model)
    everyone = [json.loads(line) for line in (options.data / "people.jsonl").read_text(encoding="utf-8").splitlines()]
    parties = {person["id"]: party_of(person) for person in everyone}
    sample = random.Random(1).sample(everyone, options.people)
    people = [person | {"attributes": {"party": parties[person["id"]]}} for person in sample]
    lab.lines("people", "import", lab.write("people.jsonl", people), "--panel", "sample")
    with (options.data / "answers.csv").open(encoding="utf-8", newline="") as file:
        answers: list[Json] = list(csv.DictReader(file))
    statements = list(dict.fromkeys(row["post"] for row in answers))
    questions = [{"id": text, "type": "scale", "text": text, "options": OPTIONS} for text in statements]

    summaries, seconds = ask(lab, questions, "--panel", "sample", "--by", "party")
    for text in statements:
        print(json.dumps(compare(text, shares(summaries[text]), answers, parties)), flush=True)
    print(json.dumps({"seconds_an_answer": seconds / len(people) / len(questions)}), flush=True)
    print(json.dumps(lab.lines("surveys", "compare", "q1", options.data / "answers.csv")[-1]["errors"]), flush=True)

    few = ["--people", ",".join(person["id"] for person in sample[:4])]
    for question in [questions[0], CHOICE]:
        forth, seconds = ask(lab, [question], *few)
        back, _ = ask(lab, [question | {"options": question["options"][::-1]}], *few)
        [before], [after] = (shares(found[question["id"]]).values() for found in (forth, back))
        moved = max(abs(one - other) for one, other in zip(before, reversed(after), strict=True))
        print(
            json.dumps({"type": question["type"], "moved_by_reversal": moved, "seconds_for_four": seconds}), flush=True
        )
    started = time.monotonic()
    lab.lines("predict", "--post", statements[0], *few)
    print(json.dumps({"seconds_for_four_decisions": time.monotonic() - started}))


if __name__ == "__main__":
    main()
