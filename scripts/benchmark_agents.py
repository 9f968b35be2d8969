"""Measures how well Kith's agents stay themselves, beside a plain one-prompt agent.

It prints Markdown tables. Stopped and started again with the same lab, it goes on where it was. It needs
torch, transformers and scikit-learn. docs/figures.md gives the method.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from agents.cases import THREAD_ROUNDS, Cases
from agents.checks import StanceReader
from agents.lab import Lab
from agents.parts import PARTS, Table
from agents.shares import share


def markdown(name: str, table: Table) -> str:
    rows = [[name.capitalize(), *(f"`{agent}`" for agent in table)], ["---"] * (len(table) + 1)]
    rows += [[measure, *(share(column[measure]) for column in table.values())] for measure in table["full"]]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=list(PARTS), nargs="+")
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--lab", type=Path, required=True, help="a folder for the runs; use a new one for a new build")
    parser.add_argument("--cases", choices=["test", "tuning"], default="test")
    parser.add_argument("--model", help="default: Kith's")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=THREAD_ROUNDS, help="of the thread")
    options = parser.parse_args()
    folder = options.lab / options.cases
    folder.mkdir(parents=True, exist_ok=True)
    lab, reader = Lab(options.kith.resolve(), folder, options.model), StanceReader(folder / "stances.json")
    cases = Cases(options.cases, options.seed, options.rounds)
    try:
        for name in options.part:
            print(markdown(name, PARTS[name](lab, cases, reader)), flush=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
