"""Scores `kith predict` from outside on Polis conversations, with a separate program that splits and scores.

It prints a Markdown table of same-post AUC and accuracy. docs/figures.md gives the method. The lab keeps what the
encoders gave, so a second start is quick.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from agents.cases import Json
from agents.lab import Lab

FOLDS = 4
RIVALS = ["habit", "tfidf", "collaborative"]


def scores(lab: Lab, scorer: Path, conversation: Path, mode: str, seed: int, variants: list[str]) -> Json:
    """By the name of each rival, and of each list of evidence that Kith does without."""
    found: Json = {}
    with tempfile.TemporaryDirectory() as folder:
        split: list[str | Path] = [
            sys.executable,
            scorer,
            "split",
            conversation,
            folder,
            "--mode",
            mode,
            "--seed",
            str(seed),
        ]
        subprocess.run(split, check=True)
        for without in variants:
            for fold in (Path(folder) / str(number) for number in range(FOLDS)):
                files: list[str | Path] = ["--history", fold / "history.csv", "--queries", fold / "queries.csv"]
                lacking = ["--without", without] if without else []
                lab.lines("predict", *files, "--out", fold / "predictions.csv", *lacking)
            printed = subprocess.run([sys.executable, scorer, "score", folder], check=True, stdout=subprocess.PIPE)
            found |= json.loads(printed.stdout)
            found[f"without {without}" if without else "Kith"] = found["predictor"]
    return {name: found[name] for name in found if name in RIVALS or name.startswith(("Kith", "without"))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--lab", type=Path, required=True)
    parser.add_argument("--scorer", type=Path, required=True, help="reaction_bench.py")
    parser.add_argument("--mode", choices=["new", "known"], required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--without", action="append", default=[], help="also score Kith without these; may be repeated")
    parser.add_argument("conversations", type=Path, nargs="+")
    options = parser.parse_args()
    lab, variants = Lab(options.kith.resolve(), options.lab, None), ["", *options.without]
    try:
        found = [
            scores(lab, options.scorer, one, options.mode, options.seed, variants) for one in options.conversations
        ]
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
    names = [conversation.name for conversation in options.conversations]
    print(f"| | {' | '.join(names)} | Mean | Accuracy |\n" + "|---" * (len(names) + 3) + "|")
    for name in found[0]:
        areas = [one[name]["same_post_auc"] for one in found]
        cells = [*areas, statistics.mean(areas), statistics.mean(one[name]["accuracy"] for one in found)]
        print(f"| {name} | {' | '.join(f'{cell:.3f}' for cell in cells)} |")


if __name__ == "__main__":
    main()
