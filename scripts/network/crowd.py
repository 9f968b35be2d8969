"""A crowd with views on a few issues, and the texts that a stand-in endpoint writes for it."""

import json
import random
import re
from dataclasses import dataclass, field

from agents.cases import ROOT, Json
from agents.lab import Lab

STOCK = json.loads((ROOT / "profiles/stock/en.json").read_text(encoding="utf-8"))
ISSUES: list[Json] = STOCK["issues"][:6]
OPPOSITE = {issue[own]: issue[other] for issue in ISSUES for own, other in [("pro", "con"), ("con", "pro")]}
POST = ISSUES[4]["pro"] + "."
ROUNDS = 10

VIEW = re.compile("|".join(map(re.escape, OPPOSITE)))
THOUGHT = re.compile(r"^You think: (.*)", re.MULTILINE)
SIDE = re.compile(r'^You (agree|disagree) with (?:"(.*?)"|the post)', re.MULTILINE)


@dataclass
class Writer:
    """States the side that the person has decided on, in a stock sentence. It has so many `endings` for each."""

    endings: int
    prompt_lengths: list[int] = field(default_factory=list)

    def __call__(self, request: Json) -> str:
        self.prompt_lengths.append(sum(len(message["content"]) for message in request["messages"]))
        task = request["messages"][-1]["content"]
        if thought := THOUGHT.search(task):
            view = VIEW.search(thought[1])
            months = 2 + random.Random(request["seed"]).randrange(self.endings)
            return f"{view[0] if view else 'Both sides have a point'}, as I have said for {months} months."
        side = SIDE.search(task)
        claim = VIEW.search(side[2] or task) if side else None
        if not (side and claim):
            return "Both sides have a point."
        return f"{claim[0] if side[1] == 'agree' else OPPOSITE[claim[0]]}."


def add_crowd(lab: Lab, size: int) -> list[str]:
    """Gives their ids. Each has a view on four of the issues, and the views go together in two loose camps."""
    issues = [f"--issue={issue['pro']}|{issue['con']}|0.5" for issue in ISSUES]
    lab.lines("people", "crowd", "--size", str(size), "--polarisation", "0.7", "--seed", "1", *issues)
    return sorted(path.stem for path in (lab.folder / "people").glob("*.json"))


def scenario(name: str, people: list[str], network: Json, seed: int, by: str | None = None) -> Json:
    """Without `by`, the post is in everybody's feed."""
    return {
        "name": f"{name} {seed}",
        "mode": "network",
        "people": people,
        "network": network,
        "posts": [{"text": POST, "claim": POST, "by": by}],
        "rounds": ROUNDS,
        "model": "stand-in",
        "seed": seed,
    }
