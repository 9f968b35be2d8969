"""Runs Kith and llama.cpp on one model file, and reads their figures."""

import http.client
import json
import os
import re
import shlex
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

Figures = dict[str, float]

MIB = 1 << 20
POST = "Cars should be banned from the city centre. Streets are for people and buses, and drivers will have to adapt."
PEOPLE = 8
ROUNDS = 3
CACHE_MIB = 1024
SLOT_CONTEXT = 2048
PERPLEXITY_CONTEXT = 512
SERVER_START_SECONDS = 300


class ComparisonError(Exception):
    """A failure whose message is all that the user needs."""


@dataclass(frozen=True)
class Finished:
    stdout: str
    stderr: str
    seconds: float
    peak_mib: float

    def objects(self) -> list[dict[str, Any]]:
        objects = [json.loads(line) for line in self.stdout.split("\n") if line.startswith("{")]
        if not objects:
            raise ComparisonError(f"expected JSON Lines, but the program printed {self.stdout[-500:]!r}")
        return objects


def contents(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")


def execute(*words: object, env: dict[str, str] | None = None) -> Finished:
    command = [str(word) for word in words]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=log, env=env) as process:
            try:
                _, status, usage = os.wait4(process.pid, 0)
            except BaseException:
                process.kill()
                raise
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
        if process.returncode != 0:
            ending = contents(log)[-2000:]
            raise ComparisonError(f"{shlex.join(command)} ended with status {process.returncode}:\n{ending}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Finished(contents(out), contents(log), seconds, usage.ru_maxrss * unit / MIB)


@dataclass(frozen=True)
class Kith:
    program: Path
    model: Path
    threads: int
    tuned_as: str | None
    name = "Kith"

    def call(self, *words: object, model: str | None = None) -> Finished:
        """Runs a subcommand in a fresh lab."""
        env = {**os.environ, "KITH_THREADS": str(self.threads)}
        with tempfile.TemporaryDirectory(prefix="kith-lab-") as lab:
            tuning = ["--tuned-as", self.tuned_as] if self.tuned_as else []
            execute(self.program, "models", "add", model or self.model, "--name", "compared", *tuning, "--lab", lab)
            return execute(self.program, *words, "--lab", lab, "--model", "compared", "--json", env=env)

    def forum(self, profiles: Path, rounds: int = ROUNDS, model: str | None = None) -> Finished:
        setting = ["--post", POST, "--rounds", rounds, "--action", "reply", "--seed", 1, "--cache-mb", CACHE_MIB]
        return self.call("run", "--profiles", profiles, *setting, model=model)

    def speed(self) -> Figures:
        line = self.call("bench", "--samples", 1).objects()[-1]
        return {figure: line[figure] for figure in ("prefill", "decode_1", "decode_8")}

    def run(self, profiles: Path, model: str | None = None) -> Figures:
        finished = self.forum(profiles, model=model)
        turns = finished.objects()
        timings = re.search(r"in ([\d.]+) s, the first word after ([\d.]+) s", finished.stderr)
        if not timings:
            raise ComparisonError(f"the run printed no timings:\n{finished.stderr[-2000:]}")
        return {
            **({} if model else {"run_peak_mib": finished.peak_mib}),
            "run_seconds": finished.seconds,
            # Kith's own clock leaves out the start of the program.
            "first_word_seconds": float(timings[2]) + finished.seconds - float(timings[1]),
            "turns": len(turns),
            "reply_characters": sum(len(turn["reply"] or "") for turn in turns),
            "thought_characters": sum(len(turn["thought"] or "") for turn in turns),
        }

    def perplexity(self, text: Path, chunks: int) -> Figures:
        line = self.call("perplexity", "--text", text, "--context", PERPLEXITY_CONTEXT, "--chunks", chunks).objects()[
            -1
        ]
        return {"perplexity": line["perplexity"], "scored_tokens": line["tokens"]}


@dataclass(frozen=True)
class Peer:
    """llama.cpp with one choice of settings, on the same file and threads as `kith`."""

    folder: Path
    kith: Kith
    flash_attention: str
    arguments: list[str]

    @property
    def name(self) -> str:
        return f"-fa {self.flash_attention}"

    def command(self, tool: str, *words: object) -> list[str]:
        program = self.folder / "build" / "bin" / tool
        if not program.is_file():
            raise ComparisonError(f"{program} is missing; run scripts/build-peer {self.folder}")
        threads = ["-t", self.kith.threads, "-tb", self.kith.threads]
        settings = ["-m", self.kith.model, *threads, "-fa", self.flash_attention]
        return [str(word) for word in (program, *settings, *words, *self.arguments)]

    def bench(self, field: str, sequences: int, prompt: int, generated: int) -> float:
        """One timing after the tool's warm-up, as on Kith's side."""
        shape = ["-npp", prompt, "-ntg", generated, "-npl", sequences, "-c", 512 * sequences]
        printed = execute(*self.command("llama-batched-bench", *shape, "--output-format", "jsonl"))
        return float(printed.objects()[-1][field])

    def speed(self) -> Figures:
        return {
            # With no token to generate, the tool prints a NaN that is not JSON.
            "prefill": self.bench("speed_pp", sequences=1, prompt=256, generated=1),
            "decode_1": self.bench("speed_tg", sequences=1, prompt=64, generated=32),
            "decode_8": self.bench("speed_tg", sequences=8, prompt=64, generated=32),
        }

    def run(self, profiles: Path) -> Figures:
        with self.server() as address:
            return self.kith.run(profiles, model=address)

    def perplexity(self, text: Path, chunks: int) -> Figures:
        shape = ["-c", PERPLEXITY_CONTEXT, "-b", PERPLEXITY_CONTEXT, "--chunks", chunks]
        printed = execute(*self.command("llama-perplexity", "-f", text, *shape)).stdout
        running = re.findall(r"\[(\d+)\](\d+\.\d+),", printed)
        if not running:
            raise ComparisonError(f"llama-perplexity gave no figure; it needs {2 * PERPLEXITY_CONTEXT} tokens of text")
        count, perplexity = running[-1]
        return {"perplexity": float(perplexity), "scored_tokens": int(count) * (PERPLEXITY_CONTEXT // 2 - 1)}

    @contextmanager
    def server(self) -> Iterator[str]:
        """Yields the address of a fresh llama-server, once it has loaded the model."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        slots = ["-np", PEOPLE, "-c", PEOPLE * SLOT_CONTEXT, "--cache-prompt"]
        command = self.command("llama-server", "--host", "127.0.0.1", "--port", port, *slots)
        with (
            tempfile.TemporaryFile() as log,
            subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process,
        ):
            try:
                deadline = time.monotonic() + SERVER_START_SECONDS
                while not healthy(port):
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise ComparisonError(f"{shlex.join(command)} did not start:\n{contents(log)[-2000:]}")
                    time.sleep(0.2)
                yield f"http://127.0.0.1:{port}/v1"
            finally:
                process.kill()


def healthy(port: int) -> bool:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
