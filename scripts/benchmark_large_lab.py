"""Fills a lab with copies of a few real turns, for the benchmarks of recall and of the window.

At full size it has 1,000 people, 100,000 turns and 100,000 memories: one thread of 5,000 replies by four people,
15 broadcasts to everybody, and 1,000 threads of 8. The memories' vectors are random.
docs/figures.md gives the method.
"""

import argparse
import array
import json
import math
import random
import sqlite3
from pathlib import Path

from agents.lab import Lab

DIMENSIONS = 384


def unit_vector(chance: random.Random) -> bytes:
    numbers = [chance.random() - 0.5 for _ in range(DIMENSIONS)]
    length = math.hypot(*numbers)
    return array.array("f", [number / length for number in numbers]).tobytes()


def fill(database: sqlite3.Connection, people: list[tuple[str, str]], runs: list[tuple[int, int]]) -> None:
    """Each run is a number of people and of rounds."""
    chance = random.Random(1)
    played = database.execute("SELECT turn, calls FROM turns WHERE run = 1").fetchall()
    samples = [(json.loads(turn), calls) for turn, calls in played]
    for size, rounds in runs:
        (run,) = database.execute(
            """INSERT INTO runs (created, plan, memory_horizon, templates)
            SELECT created, json_set(plan, '$.rounds', ?), (SELECT max(id) FROM memories), templates
            FROM runs WHERE id = 1 RETURNING id""",
            [rounds],
        ).fetchone()
        cast = chance.sample(people, size)
        seats = [(run, seat, person, name, person) for seat, (person, name) in enumerate(cast)]
        database.executemany("INSERT INTO participants VALUES (?, ?, ?, ?, ?)", seats)
        for index in range(size * rounds):
            (person, name), (sample, calls), past = cast[index % size], chance.choice(samples), index // size
            parent = chance.randrange((past - 1) * size, past * size) if past else None
            turn = sample | {
                "run": f"r{run}",
                "id": f"t{index + 1}",
                "round": past + 1,
                "person": person,
                "author": name,
            }
            turn |= (
                {"parent": None, "to": None}
                if parent is None
                else {"parent": f"t{parent + 1}", "to": cast[parent % size][0]}
            )
            database.execute("INSERT INTO turns VALUES (?, ?, ?, ?)", [run, index + 1, json.dumps(turn), calls])
            memory = database.execute(
                """INSERT INTO memories (person, run, turn, carried, pinned, topic, view, stance, sentiment, importance)
                VALUES (?, ?, ?, TRUE, FALSE, 'An earlier post', ?, 'agree', 0, 0.5)""",
                [person, run, index + 1, turn["reply"]],
            ).lastrowid
            database.execute("INSERT INTO vectors (memory, embedding) VALUES (?, ?)", [memory, unit_vector(chance)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--lab", type=Path, required=True, help="a new folder")
    parser.add_argument("--tenth", action="store_true", help="a tenth of the size")
    options = parser.parse_args()
    lab, part = Lab(options.kith.resolve(), options.lab, "smollm2-135m"), 10 if options.tenth else 1
    lab.lines("people", "crowd", "--size", str(1000 // part))
    crowd = lab.lines("people")
    first = ",".join(person["id"] for person in crowd[:3])
    lab.lines("run", "--people", first, "--rounds", "2", "--action", "reply", "--post", "Cars should be banned.")
    with sqlite3.connect(options.lab / "lab.sqlite") as database:
        snapshots = [(person["id"], json.dumps(person["profile"])) for person in crowd]
        database.executemany("INSERT INTO profiles VALUES (?, ?)", snapshots)
        people = [(person["id"], person["profile"]["core_identity"]["name"]) for person in crowd]
        fill(database, people, [(8, 10)] * (1000 // part) + [(len(people), 1)] * 15 + [(4, 1250 // part)])
    database.close()
    print(*(line["detail"] for line in lab.lines("doctor")), sep="\n")


if __name__ == "__main__":
    main()
