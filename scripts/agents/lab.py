"""Kith's command line, on a lab that keeps every finished turn from one start of the benchmark to the next."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .cases import Json


@dataclass(frozen=True)
class Lab:
    program: Path
    folder: Path
    model: str | None

    def lines(self, *arguments: str | Path) -> list[Json]:
        model = ["--model", self.model] if self.model else []
        command = [self.program, *arguments, "--json", "--lab", self.folder, *model]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        return [json.loads(line) for line in printed.split("\n") if line]

    def write(self, name: str, records: list[Json]) -> Path:
        """A file of JSON Lines in the lab's folder."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / name
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return path

    def play(self, scenarios: list[Json]) -> dict[str, list[Json]]:
        """Plays what the lab lacks of the scenarios, and gives the turns of each by its name."""
        return {name: self.lines("export", run) for name, run in self.finish(scenarios).items()}

    def finish(self, scenarios: list[Json]) -> dict[str, str]:
        """The same, but gives the id of each run."""
        begun = self.runs()
        for scenario in scenarios:
            if scenario["name"] in begun and begun[scenario["name"]]["status"] != "finished":
                self.lines("resume", begun[scenario["name"]]["id"])
        if missing := [scenario for scenario in scenarios if scenario["name"] not in begun]:
            self.lines("scenario", self.write("scenarios.jsonl", missing))
        runs = self.runs()
        return {scenario["name"]: runs[scenario["name"]]["id"] for scenario in scenarios}

    def runs(self) -> dict[str, Json]:
        return {run["name"]: run for run in self.lines("runs")}
