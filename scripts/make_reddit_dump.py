"""Writes a made-up Reddit dump to stdout, for measuring imports. docs/figures.md gives the method."""

import argparse
import json
import random
import string
import sys

VOCABULARY = 50_000
AUTHORS = 200_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", type=int, default=10**9)
    left, chance = parser.parse_args().bytes, random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 9))) for _ in range(VOCABULARY)]
    number = 36**6
    while left > 0:
        number += 1
        length = int(chance.lognormvariate(3.2, 0.9)) + 1
        body = " ".join(words[int(VOCABULARY ** chance.random()) - 1] for _ in range(length))
        thread = f"t3_{number - chance.randrange(10**5):x}"
        comment = {
            "id": f"{number:x}",
            "author": f"user_{int(AUTHORS ** chance.random())}",
            "body": "[deleted]" if chance.random() < 0.05 else body,
            "link_id": thread,
            "parent_id": f"t1_{number - chance.randint(1, 999):x}",
            "created_utc": 1_700_000_000 + (number - 36**6) // 30,
            "score": chance.randint(-5, 200),
            "subreddit": words[chance.randrange(500)],
            "permalink": f"/r/all/comments/{thread}/{number:x}/",
            "edited": False,
            "gildings": {},
        }
        left -= sys.stdout.write(json.dumps(comment) + "\n")


if __name__ == "__main__":
    main()
