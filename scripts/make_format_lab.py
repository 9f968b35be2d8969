"""Makes the lab that stands for a released format in tests/labs, and records what its commands print.

It is run once for each new format. The adapter's weights are left out: PEFT fixes their format, and tests check that.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from agents.cases import Json
from agents.lab import Lab

ROOT = Path(__file__).resolve().parent.parent
POST = "Cars should be banned from the city centre."
HISTORY = """author,context,text
rowan,Do you cycle?,"I row every Sunday, and I think the river should be the town's main road."
rowan,Should parking be free?,Parking should never be free. Land is too dear for that.
rowan,Is tea better than coffee?,Tea is better than coffee at any hour of the day.
sam,Do you cycle?,"Only on holiday, when nobody I know can see me."
"""
FOLLOWS = "follower,followed\nfemi,ines\nderek,ines\nderek,femi\nines,derek\n"
SURVEY = [{"id": "cars", "text": POST, "options": ["Agree", "Disagree"]}, {"text": "What would help your street?"}]
READINGS = [
    "people",
    "people versions derek",
    "runs",
    "export r1",
    "export r2",
    "export r3",
    "inspect r1 t5",
    "memories list derek",
    "memories list derek --run r1",
    "collections",
    "collections texts club",
    "collections authors votes",
    "references",
    "evaluations show e1",
    "studies",
    "studies results s1 --scripted",
    "studies rewrites s1",
    "backtests",
    "datasets show voice",
    "adapters show skipper",
    "panels",
    "surveys show q1",
    "predictions show w1",
    "runs interviews r1",
    "export r4",
    "export r4 --scenario",
    "spread r4",
    "spread r4 cascade",
    "spread r4 posts",
    "export r5",
    "compare r5",
]
# They follow from where the lab lies, or from the missing weights, or are prose.
UNFIXED = {"file", "folder", "problem", "base", "rank", "caveats"}


def fill(lab: Lab) -> None:
    def play(words: str, *more: str | Path) -> None:
        lab.lines(*words.split(), *more)

    Path("notes").mkdir()
    Path("notes/ghent.txt").write_text("When a town closed its centre to cars, shop sales rose by a fifth.")
    Path("club.csv").write_text(HISTORY)
    items = [json.loads(line) | {"stance": "neutral"} for line in (ROOT / "tests/voice.jsonl").read_text().splitlines()]
    Path("voice.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items[:10]))
    Path("mara.json").write_text(json.dumps(items[0]["profile"]))
    Path("votes.csv").write_bytes((ROOT / "tests/votes.csv").read_bytes())
    for name in ["ines", "derek", "femi", "tang-xiaoman"]:
        play("people import", ROOT / f"profiles/people/{name}.json")
    play("people import mara.json")
    play("people set derek core_identity.age 53")
    play("memories add derek", "My van is called Doris.")
    play("import club.csv --keep-names")
    play("import votes.csv")
    play("people draft --from club --author rowan --save")
    play("references add derek", "My van is my living, and I mean to keep it.", "--post", POST)
    play("run --people ines,derek,femi --rounds 2 --action reply --knowledge notes --seed 1 --post", POST)
    play("fork r1 t4 --person derek --controls 0 --remember", "My van is called Doris, after my mother.")
    play(
        "run --people ines,derek --mode debate --memory carry --rounds 2 --seed 2 --post",
        "Homework should be abolished.",
    )
    play("memories edit m1 --view", "My van is called Dolores.")
    play("evaluate r1 r3 --judged 3")
    play("studies new r1 r3 --items 8 --repeats 1 --checks 1 --seed 1")
    for rater, keys in [
        ("script", "rewrite Vans matter.\n8 9 10 y\n3 4 5 n\n"),
        ("another script", "7 9 9 y\n4 4 6 n\n"),
    ]:
        command = [lab.program, "studies", "rate", "s1", "--as", rater, "--lab", lab.folder]
        subprocess.run([str(word) for word in command], input=keys * 5, text=True, check=True, capture_output=True)
    play("news r3", "A school without homework tops the national tables.")
    play("step r3")
    play("say r3", "What about reading at home?")
    play("step r3")
    play("backtest votes.csv --by vote --seed 1")
    Path("survey.json").write_text(json.dumps(SURVEY))
    Path("real.csv").write_text("id,cars\nines,Agree\nderek,Disagree\n")
    play("people set ines attributes.party Green")
    play("panels add town --people ines,derek,femi")
    play("panels weight town party:Green=50%")
    play("survey survey.json --panel town --answers real.csv --seed 1")
    play("predict --panel town --seed 1 --post", POST, "--post", "Streets are for children.")
    play("runs rename r1 Pilot")
    play("interview r1 ines", "Why do you care?")
    Path("follows.csv").write_text(FOLLOWS)
    play(
        "run --panel town --mode network --edges follows.csv --by ines --speaking 0.5 --rounds 4 --seed 1 --post", POST
    )
    play("fork r4 t7 --controls 0 --correction", "Buses and vans would still be let in.")
    play("studies link s1 --for Noor")
    play("datasets add voice --file voice.jsonl")
    play("datasets add voice --run r1")
    play("train --dataset voice --people Mara --name skipper --max-steps 8 --seed 1")
    for weights in lab.folder.rglob("*.safetensors"):
        weights.unlink()


def fixed(value: object) -> object:
    if isinstance(value, dict):
        return {key: fixed(inner) for key, inner in value.items() if key not in UNFIXED}
    return [fixed(inner) for inner in value] if isinstance(value, list) else value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--format", type=int, required=True)
    options = parser.parse_args()
    program, stem = options.kith.resolve(), ROOT / f"tests/labs/format-{options.format}"
    os.environ["KITH_NLI"] = "cross-encoder/nli-deberta-v3-small"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        lab = Lab(program, Path("lab"), "smollm2-135m")
        fill(lab)
        printed: list[tuple[list[str], list[Json]]] = [(one.split(), lab.lines(*one.split())) for one in READINGS]
        recorded = [(words, fixed(lines)) for words, lines in printed]
        stem.with_suffix(".json").write_text(json.dumps(recorded, ensure_ascii=False) + "\n", encoding="utf-8")
        lab.lines("backup", stem.with_suffix(".zip"))


if __name__ == "__main__":
    main()
