"""The time and memory of a large run, and whether it resumes after a kill."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from agents.cases import Json
from agents.lab import Lab
from agents.stand_in import stand_in

from .crowd import ROUNDS, Writer, add_crowd, scenario

# So many that hardly a text comes twice, and the encoders must read each.
ENDINGS = 1000
BYTES_OF_MAXRSS = 1 if sys.platform == "darwin" else 1024


def timed(lab: Lab, *arguments: str | Path, killed_after: int | None = None) -> Json:
    """`killed_after` counts printed turns."""
    command: list[str | Path] = [lab.program, *arguments, "--json", "--lab", lab.folder]
    started, turns, written = time.monotonic(), 0, 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        for line in process.stdout or []:
            turns, written = turns + 1, written + (b'"reply":null' not in line)
            if turns == killed_after:
                os.kill(process.pid, 9)
        _, status, usage = os.wait4(process.pid, 0)
    if bool(status) != bool(killed_after):
        raise SystemExit(f"kith ended with the status {os.waitstatus_to_exitcode(status)}")
    return {
        "turns": turns,
        "written": written,
        "seconds": round(time.monotonic() - started, 1),
        "CPU seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "peak MB": round(usage.ru_maxrss * BYTES_OF_MAXRSS / 1e6),
    }


def digest(lab: Lab) -> str:
    command: list[str | Path] = [lab.program, "export", "r1", "--json", "--lab", lab.folder]
    return hashlib.sha256(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout).hexdigest()


def measure(program: Path, size: int, feed: str, is_killed: bool) -> Json:
    writer = Writer(ENDINGS)
    with stand_in(writer) as address, tempfile.TemporaryDirectory() as folder:
        lab = Lab(program, Path(folder) / "lab", None)
        lab.lines("models", "add", address, "--name", "stand-in")
        played = scenario("scale", add_crowd(lab, size), {"kind": "preferential"}, 1) | {"feed": feed}
        file = lab.write("scenario.json", [played])
        twin = replace(lab, folder=Path(shutil.copytree(lab.folder, Path(folder) / "twin")))
        record = {"people": size, "rounds": ROUNDS, "feed": feed, **timed(lab, "scenario", file)}
        record["requests"], record["prompt characters"] = len(writer.prompt_lengths), sum(writer.prompt_lengths)
        record["lab MB"] = round((lab.folder / "lab.sqlite").stat().st_size / 1e6)
        if is_killed:
            timed(twin, "scenario", file, killed_after=record["turns"] // 2)
            record["seconds after a kill"] = timed(twin, "resume", "r1")["seconds"]
            record["resumed equals unbroken"] = digest(twin) == digest(lab)
        return record


def scale(program: Path, sizes: list[int], feed: str) -> list[Json]:
    """The largest run is played again, killed half way, and resumed."""
    records = [measure(program, size, feed, size == max(sizes)) for size in sorted(sizes)]
    print()
    for name in records[-1]:
        print(f"| {name} | {' | '.join(str(record.get(name, '')) for record in records)} |")
    ratios = {name: records[-1][name] / records[0][name] for name in ["people", "seconds", "CPU seconds", "peak MB"]}
    print("\nThe largest against the smallest: " + ", ".join(f"{name} {one:.1f}×" for name, one in ratios.items()))
    return records
