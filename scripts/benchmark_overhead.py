"""Measures Kith's own share of a turn, through an OpenAI-compatible endpoint that answers at once.

The endpoint is a stand-in on this machine, and its answers are random words. So all of the time is Kith's: encoders,
prompts, checks, recall and storage. It prints the time a turn and the resident memory for each tenth of the run.
"""

import argparse
import json
import random
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from agents.cases import Json
from agents.lab import Lab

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


class Endpoint(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    requests = 0

    def do_GET(self) -> None:
        self.send("application/json", json.dumps({"data": [{"id": "stand-in"}]}))

    def do_POST(self) -> None:
        Endpoint.requests += 1
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        chance = random.Random(body["seed"])
        text = "I think about {} and {} more than {}, and {} matter to {} here.".format(*chance.sample(WORDS, 5))
        choice: Json = {"delta": {"content": text}, "finish_reason": "stop"}
        if body.get("logprobs"):
            tokens = ["Yes", "No", "Agree", "Disagree", "A", "B", "1", "2", "3", "4", "5"]
            likeliest = [{"token": token, "logprob": -2 - chance.random()} for token in tokens]
            choice["logprobs"] = {"content": [{**likeliest[0], "top_logprobs": likeliest}]}
        self.send("text/event-stream", f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n")

    def send(self, kind: str, text: str) -> None:
        self.send_response_only(200)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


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
    print(f"\n{last - started:.0f} s in all, and {Endpoint.requests / (people * rounds):.1f} requests a turn")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        lab = Lab(options.kith.resolve(), Path(folder), None)
        lab.lines("models", "add", f"http://127.0.0.1:{server.server_port}/v1", "--name", "stand-in")
        measure(lab, options.people, options.rounds)
        server.shutdown()


if __name__ == "__main__":
    main()
