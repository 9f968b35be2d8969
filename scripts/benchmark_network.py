"""Measures network runs. It prints a table for each part, and writes the part's records to a file of its name.

groups     whether a post crosses between two groups that nothing connects
hubs       how far the post of a hub travels, and that of a leaf
feeds      what the four feeds do to exposure and polarisation among the same people
scale      the time and memory of large runs, and a resume after a kill
agreement  how often a quick decision takes the stance of a full one

Only `agreement` uses a real language model. In the other parts, a stand-in endpoint on this machine gives random
probabilities, and writes a stock sentence for the side that its person has decided on. The real encoders read the
people's values and those sentences, and Kith's own rules do the rest.
"""

import argparse
import json
import tempfile
from pathlib import Path

from agents.cases import ROOT, Json
from agents.lab import Lab
from agents.stand_in import stand_in
from network import spread
from network.agreement import agreement
from network.crowd import Writer, add_crowd
from network.scale import scale

SPREADING = {"groups": spread.groups, "hubs": spread.hubs, "feeds": spread.feeds}
PEOPLE = 500
# Few, so that the encoders' caches serve all the runs.
ENDINGS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=[*SPREADING, "scale", "agreement"])
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--out", type=Path, default=ROOT / "benchmarks/network", help="the folder for the records")
    parser.add_argument("--seeds", type=int, default=8, choices=spread.STUDENT_95)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000], help="for scale")
    parser.add_argument("--feed", default="chronological", choices=spread.FEEDS, help="for scale")
    parser.add_argument("--posts", type=int, default=10, choices=range(1, 17), help="for agreement, in each language")
    parser.add_argument("--model", help="for agreement, in place of the default")
    parser.add_argument("--lab", type=Path, help="for agreement: a lab that keeps its turns if it is stopped")
    options = parser.parse_args()
    program = options.kith.resolve()

    def measure(part: str, folder: Path) -> list[Json]:
        if part == "scale":
            return scale(program, options.sizes, options.feed)
        if part == "agreement":
            return agreement(Lab(program, options.lab or folder, options.model), options.posts)
        with stand_in(Writer(ENDINGS)) as address:
            lab = Lab(program, folder, None)
            lab.lines("models", "add", address, "--name", "stand-in")
            return SPREADING[part](lab, add_crowd(lab, PEOPLE), range(1, options.seeds + 1))

    options.out.mkdir(parents=True, exist_ok=True)
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            lines = [json.dumps(record) + "\n" for record in measure(part, Path(folder))]
        (options.out / f"{part}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
