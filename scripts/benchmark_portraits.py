"""Measures how often a text that a profile has not seen is matched to its author's profile.

It prints a Markdown table, and needs scikit-learn. docs/figures.md gives the method.
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from agents.cases import Json
from agents.lab import Lab
from agents.shares import share

# Each text, after the question that it answers if that is known.
History = list[tuple[str | None, str]]
REMESH_TITLE_ROWS = 8


def histories(data: Path, name: str) -> dict[str, History]:
    found: dict[str, History] = defaultdict(list)
    if name == "remesh":
        with (data / "remesh/campus_protests_verbatim_map.csv").open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file.readlines()[REMESH_TITLE_ROWS:]):
                found[row["Participant ID"]].append((row["Question Text"], row["Thought Text"]))
    else:
        with (data / "empathic/messages.csv").open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                found[row["response_id"]].append((None, row["essay"]))
    most = max(map(len, found.values()))
    return {author: texts for author, texts in found.items() if len(texts) == most}


def own_words(profile: Json) -> str:
    """The questions are left out, since everybody answered the same."""
    values = [value["text"].split(" (“")[0] for value in profile["values"]]
    replies = [example["reply"] for example in profile["example_replies"]]
    return " ".join(values + replies + profile["memory"]["long_term"])


def ranks(known: list[str], held_out: list[str]) -> list[int]:
    """For each held-out text, how many of the known ones are at least as near as its author's."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(2, 5), lowercase=False, sublinear_tf=True)
    authors = vectorizer.fit_transform(known)
    nearness = (vectorizer.transform(held_out) @ authors.T).toarray()
    return [int((row >= row[own]).sum()) for own, row in enumerate(nearness)]


def measure(lab: Lab, name: str, people: list[History]) -> str:
    """Each of a person's texts is held out once, and a profile is drawn from the rest."""
    folds = range(len(people[0]))
    rests = {f"{fold}-{seat}": texts[:fold] + texts[fold + 1 :] for fold in folds for seat, texts in enumerate(people)}
    rows = [{"author": key, "context": asked, "text": text} for key, rest in rests.items() for asked, text in rest]
    lab.lines("import", lab.write(f"{name}.jsonl", rows), "--keep-names")
    drafts = lab.lines("people", "draft", "--from", name, "--top", str(len(rests)))
    profiles = {draft["profile"]["id"]: draft["profile"] for draft in drafts}
    by_profile: list[int] = []
    by_texts: list[int] = []
    for fold in folds:
        keys, held_out = [f"{fold}-{seat}" for seat in range(len(people))], [texts[fold][1] for texts in people]
        by_profile += ranks([own_words(profiles[key]) for key in keys], held_out)
        by_texts += ranks([" ".join(text for _, text in rests[key]) for key in keys], held_out)
    cells = [
        share([rank == 1 for rank in by_profile]),
        f"{1 / len(people):.0%}",
        share([rank == 1 for rank in by_texts]),
        share([rank <= 5 for rank in by_profile]),
        f"{5 / len(people):.0%}",
    ]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds remesh and empathic")
    parser.add_argument("--people", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(
        "| Data | Profile first | Chance | All their texts first | Profile among five | Chance |\n" + "|---" * 6 + "|"
    )
    try:
        with tempfile.TemporaryDirectory() as folder:
            for name in ["remesh", "empathic"]:
                everyone = histories(options.data, name)
                chosen = random.Random(options.seed).sample(sorted(everyone), options.people)
                lab = Lab(options.kith.resolve(), Path(folder), None)
                print(measure(lab, name, [everyone[author] for author in chosen]), flush=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
