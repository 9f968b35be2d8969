"""Times `kith predict` on made-up histories, at ten times the people and at ten times the posts.

Each person votes on a third of the posts. The queries are a quarter of those votes, half of them on posts that are then
new. Inference is left out: it is asked a bounded number of times for each new post, however many people there are.
"""

import argparse
import csv
import random
import tempfile
import time
from pathlib import Path

from agents.lab import Lab

SIZES = [(300, 100), (3000, 100), (300, 1000)]
SUBJECTS = ["parks", "buses", "schools", "clinics", "libraries", "roads", "markets", "museums", "trams", "flats"]
PLACES = ["north", "south", "east", "west", "centre", "harbour", "hills", "suburbs", "valley", "old town"]
VERBS = ["build", "close", "fund", "sell", "tax", "inspect", "enlarge", "move", "repair", "privatise"]


def write_case(folder: Path, people: int, posts: int) -> int:
    """Writes history.csv and queries.csv, and returns the number of votes in both."""
    chance = random.Random(1)
    claims = [
        f"The city should {verb} the {what} in the {where}." for verb in VERBS for what in SUBJECTS for where in PLACES
    ]
    texts, leans, votes = chance.sample(claims, posts), [chance.gauss(0, 1) for _ in range(posts)], 0
    with (
        (folder / "history.csv").open("w", newline="") as past,
        (folder / "queries.csv").open("w", newline="") as asked,
    ):
        history, queries = csv.writer(past), csv.writer(asked)
        history.writerow(["person", "post_id", "post", "stance"])
        queries.writerow(["person", "post_id", "post"])
        for person in range(people):
            position = chance.gauss(0, 1)
            for post in chance.sample(range(posts), posts // 3):
                votes += 1
                if post % 8 == 0 or chance.random() < 1 / 7:
                    queries.writerow([person, post, texts[post]])
                else:
                    agrees = position * leans[post] + chance.gauss(0, 1) > 0
                    history.writerow([person, post, texts[post], "agree" if agrees else "disagree"])
    return votes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    options = parser.parse_args()
    print("| People | Posts | Votes | Seconds |\n|---|---|---|---|")
    for people, posts in SIZES:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            lab, votes = Lab(options.kith.resolve(), folder / "lab", None), write_case(folder, people, posts)
            files: list[str | Path] = ["--history", folder / "history.csv", "--queries", folder / "queries.csv"]
            started = time.monotonic()
            lab.lines("predict", *files, "--out", folder / "predictions.csv", "--without", "inference")
            print(f"| {people:,} | {posts:,} | {votes:,} | {time.monotonic() - started:.0f} |", flush=True)


if __name__ == "__main__":
    main()
