"""An OpenAI-compatible endpoint on this machine that answers at once."""

import contextlib
import json
import random
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .cases import Json

CHOICES = ["Yes", "No", "Agree", "Disagree", "Debate", "Sincere", "Strong", "Weak", "Experience", "Opinion", *"AB12345"]


@contextlib.contextmanager
def stand_in(answer: Callable[[Json], str]) -> Iterator[str]:
    """Gives its address. `answer` writes the text for a request, and the probabilities of choices are random."""

    class Endpoint(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            self.send("application/json", json.dumps({"data": [{"id": "stand-in"}]}))

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            choice: Json = {"delta": {"content": answer(body)}, "finish_reason": "stop"}
            if body.get("logprobs"):
                chance = random.Random(body["seed"])
                likeliest = [{"token": token, "logprob": -3 - chance.random()} for token in CHOICES]
                choice["logprobs"] = {"content": [{**likeliest[0], "top_logprobs": likeliest}]}
            self.send("text/event-stream", f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n")

        def send(self, kind: str, text: str) -> None:
            self.send_response_only(200)
            self.send_header("content-type", kind)
            self.send_header("content-length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()
