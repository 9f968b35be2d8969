"""Measures Kith's own share of a turn, through an OpenAI-compatible endpoint that answers at once.

The endpoint is a stand-in on this machine, and its answers are random words. So all of the time is Kith's: encoders,
prompts, checks, recall and storage. It prints the time a turn and the resident memory for each tenth of the run.
"""

import argparse
import random
import subprocess
import tempfile
import time
from pathlib import Path

from agents.cases import Json
from agents.lab import Lab
from agents.stand_in import stand_in

POST = "Cars should be banned from the city centre."
WORDS = [
    "buses",
    "shops",
    "parking",
    "air",
    "children",
    "traffic",
    "trams",
    "rent",
    "noise",
    "streets",
    "vans",
    "cyclists",
    "trade",
    "parks",
    "taxes",
]
TENTHS = 10


REQUESTS: list[int] = []


def random_words(request: Json) -> str:
    REQUESTS.append(request["seed"])
    words = random.Random(request["seed"]).sample(WORDS, 5)
    return "I think about {} and {} more than {}, and {} matter to {} here.".format(*words)


def resident_megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6


def measure(lab: Lab, people: int, rounds: int) -> None:
    lab.lines("people", "crowd", "--size", str(people))
    flags = f"run --json --model stand-in --seed 1 --action reply --rounds {rounds} --post".split()
    command: list[str | Path] = [lab.program, *flags, POST, "--lab", lab.folder, "--profiles", lab.folder / "people"]
    part, started = people * rounds // TENTHS, time.monotonic()
    last = started
    print("| Turns | ms a turn | Resident MB |\n|---|---|---|")
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        for count, _ in enumerate(process.stdout or [], 1):
            if count % part == 0:
                now = time.monotonic()
                print(
                    f"| {count} | {(now - last) / part * 1e3:.0f} | {resident_megabytes(process.pid):.0f} |", flush=True
                )
                last = now
    if process.returncode:
        raise SystemExit(process.returncode)
    print(f"\n{last - started:.0f} s in all, and {len(REQUESTS) / (people * rounds):.1f} requests a turn")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    with stand_in(random_words) as address, tempfile.TemporaryDirectory() as folder:
        lab = Lab(options.kith.resolve(), Path(folder), None)
        lab.lines("models", "add", address, "--name", "stand-in")
        measure(lab, options.people, options.rounds)


if __name__ == "__main__":
    main()
