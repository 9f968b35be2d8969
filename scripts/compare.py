#!/usr/bin/env python3
"""Measures Kith beside a native llama.cpp, on the same GGUF files and threads, in alternating runs.

Prints a Markdown table for each file. Get llama.cpp with scripts/build-peer, and keep the machine idle.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from comparison.programs import CACHE_MIB, MIB, PEOPLE, ComparisonError, Figures, Kith, Peer
from comparison.report import LEGEND, LIMIT, Samples, table

EXAMPLE_PEOPLE = Path(__file__).resolve().parent.parent / "profiles" / "people"
PARTS = ["speed", "run", "perplexity"]
# What a run may take beside the language model and the cache: the encoders' files as it holds them, and the program.
ENCODERS_MB = 250 + 90
PROGRAM_MB = 400


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def some_of(text: str, allowed: list[str]) -> list[str]:
    chosen = list(dict.fromkeys(text.split(",")))
    if not set(chosen) <= set(allowed):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(allowed)}, with commas between")
    return chosen


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--kith", type=existing, required=True, metavar="BIN", help="a build of Kith for the CPU")
    add("--peer", type=existing, required=True, metavar="DIR", help="the folder given to scripts/build-peer")
    add("--gguf", type=existing, required=True, action="append", metavar="FILE", help="a model; may be repeated")
    add("--tuned-as", metavar="MODEL", help="the catalogue model that both sides of the run are tuned as")
    add("--threads", type=positive, default=os.cpu_count() or 1, metavar="N", help="default: %(default)s")
    add("--repeats", type=positive, default=5, metavar="N", help="of speed and run; default: %(default)s")
    add("--only", type=lambda text: some_of(text, PARTS), default=PARTS, metavar=",".join(PARTS))
    add(
        "--flash-attn",
        type=lambda text: some_of(text, ["on", "off", "auto"]),
        default="on,off",
        metavar="on,off,auto",
        help="llama.cpp's settings to try, of which the best counts; default: %(default)s",
    )
    add("--peer-args", type=shlex.split, default=[], metavar="WORDS", help="for llama.cpp, as in --peer-args=-kvu")
    add("--text", type=existing, metavar="FILE", help="for perplexity; default: the prose of llama.cpp's manual")
    add("--chunks", type=positive, default=4, metavar="N", help="of that text to score; default: %(default)s")
    add("--json", type=Path, metavar="FILE", help="where to write every sample, as soon as it is taken")
    return parser.parse_args()


def english_people(count: int, folder: Path) -> Path:
    files = sorted(EXAMPLE_PEOPLE.glob("*.json"))
    english = [file for file in files if not re.search("[\u4e00-\u9fff]", file.read_text(encoding="utf-8"))]
    if len(english) < count:
        raise ComparisonError(f"{EXAMPLE_PEOPLE} holds fewer than {count} people who write English")
    folder.mkdir()
    for file in english[:count]:
        shutil.copy(file, folder)
    return folder


def prose(peer: Path) -> str:
    """The long lines of plain sentences in the peer's README and manual."""
    lines = []
    for file in [peer / "README.md", *sorted((peer / "docs").rglob("*.md"))]:
        text = re.sub(r"```.*?```", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)
        text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", text)
        lines += [line.strip() for line in text.split("\n") if re.fullmatch(r"[A-Z][^<>|]{79,}", line)]
    return "\n".join(lines)


def measure(options: argparse.Namespace, model: Path, scratch: Path) -> Iterator[tuple[str, Figures]]:
    """Yields each measurement with the name of its side."""
    kith = Kith(options.kith, model, options.threads, options.tuned_as)
    peers = [Peer(options.peer, kith, setting, options.peer_args) for setting in options.flash_attn]
    sides: list[Kith | Peer] = [kith, *peers]
    # Each repeat reverses the order, so that a drift in the machine's speed favours nobody.
    turns = [side for repeat in range(options.repeats) for side in (sides[::-1] if repeat % 2 else sides)]
    people = english_people(PEOPLE, scratch / "people")

    if "speed" in options.only:
        for side in turns:
            yield side.name, side.speed()

    if "run" in options.only:
        # Kith's first run on a machine downloads and converts the encoders, which is no part of a measurement.
        kith.forum(english_people(1, scratch / "one"), rounds=1)
        yield LIMIT, {"run_peak_mib": (model.stat().st_size + (ENCODERS_MB + PROGRAM_MB) * 1e6) / MIB + CACHE_MIB}
        for side in turns:
            yield side.name, side.run(people)

    if "perplexity" in options.only:
        text = scratch / "text.txt"
        content: bytes = options.text.read_bytes() if options.text else prose(options.peer).encode()
        # llama.cpp drops a final newline; without one, both sides read the same text.
        text.write_bytes(content.rstrip(b"\n"))
        for side in sides[:2]:
            yield side.name, side.perplexity(text, options.chunks)


def compare(options: argparse.Namespace) -> None:
    models: dict[str, Samples] = {}
    record = {"threads": options.threads, "peer_args": options.peer_args, "models": models}
    for model in options.gguf:
        samples = models[str(model)] = {}
        with tempfile.TemporaryDirectory(prefix="kith-compare-") as scratch:
            for side, figures in measure(options, model, Path(scratch)):
                shown = ", ".join(f"{figure} {value:g}" for figure, value in figures.items())
                print(f"{model.name}, {side}: {shown}", file=sys.stderr)
                for figure, value in figures.items():
                    samples.setdefault(figure, {}).setdefault(side, []).append(value)
                if options.json:
                    options.json.write_text(json.dumps(record, indent=2) + "\n")
        print(f"### {model.name}, {options.threads} threads\n\n{table(samples)}\n", flush=True)
    print(LEGEND)


def main() -> None:
    # Either signal unwinds the stack, which stops the server and removes the scratch folders.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        compare(parse_options())
    except (ComparisonError, OSError) as error:
        sys.exit(f"compare: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
