"""How often a quick decision takes the same stance as a full one, on a real model."""

import json
from collections import Counter

from agents.cases import ROOT, Json
from agents.lab import Lab
from agents.shares import share


def stances(lab: Lab, language: str, count: int) -> list[Json]:
    """Each example person who writes the language reads `count` of its example posts, from all over the pool."""
    profiles = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(ROOT.glob("profiles/people/*.json"))]
    people = [one for one in profiles if one["core_identity"]["name"].isascii() == (language == "en")]
    pool = json.loads((ROOT / "profiles/posts.json").read_text(encoding="utf-8"))
    pool = [post for post in pool if post["language"] == language]
    posts = [pool[number * len(pool) // count] for number in range(count)]
    # With an action given, everybody visits in every round and nobody writes.
    common = {"mode": "network", "people": people, "posts": [post["text"] for post in posts], "action": "ignore"}
    scenarios = [
        {**common, "name": f"{language} {count} {kind}", "network": {"decision": kind}, "rounds": count, "seed": 1}
        for kind in ["full", "quick"]
    ]
    full, quick = ({(turn["person"], turn["post"]): turn for turn in turns} for turns in lab.play(scenarios).values())
    return [
        {
            "language": language,
            "person": person,
            "post": posts[int(post[1:]) - 1]["id"],
            "full": full[person, post]["stance"],
            "quick": turn["stance"],
            "p_full": full[person, post]["p_agree"],
            "p_quick": turn["p_agree"],
            "close": any(
                call["step"] == "decide" for call in lab.lines("inspect", turn["run"], turn["id"])[0]["calls"]
            ),
        }
        for (person, post), turn in quick.items()
        # Everybody is neutral on a post without sides, however they decide.
        if turn["sides"] != "none"
    ]


def agreement(lab: Lab, posts: int) -> list[Json]:
    records = stances(lab, "en", posts) + stances(lab, "zh", posts)
    parts = {language: [one for one in records if one["language"] == language] for language in ["en", "zh"]}
    parts |= {"all": records, "without close cases": [one for one in records if not one["close"]]}
    print("\n| | Same stance | Always the commonest | Close cases | Mean gap in p_agree |\n|---|---|---|---|---|")
    for name, part in parts.items():
        commonest = Counter(one["full"] for one in part).most_common(1)[0][0]
        shares = [[one["quick"] == one["full"], one["full"] == commonest, one["close"]] for one in part]
        gap = sum(abs(one["p_quick"] - one["p_full"]) for one in part) / len(part)
        print(f"| {name} | {' | '.join(share(list(column)) for column in zip(*shares, strict=True))} | {gap:.3f} |")
    return records
