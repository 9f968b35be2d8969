"""Where a post travels, and what the feeds do. Each function gives a record for each run."""

import random
from collections import Counter
from statistics import mean, stdev

from agents.cases import Json
from agents.lab import Lab
from agents.shares import share

from .crowd import scenario

FEEDS = ["chronological", "popular", "interest", "bridging"]
# Student's t for a 95% interval, by the number of seeds.
STUDENT_95 = {3: 4.303, 5: 2.776, 8: 2.365, 10: 2.262, 20: 2.093}
GROUP = 100
DEGREE = 8
# More than the default, so that there are enough arguments for a feed to choose from.
SPEAKING = 0.05


def interval(values: list[float], digits: int) -> str:
    reach = STUDENT_95[len(values)] * stdev(values) / len(values) ** 0.5
    return "{:.{digits}f} ({:.{digits}f} to {:.{digits}f})".format(
        mean(values), mean(values) - reach, mean(values) + reach, digits=digits
    )


def print_pairs(records: list[Json], condition: str, digits: dict[str, int]) -> None:
    """Each condition's means, and then its differences from the first condition on the same seeds."""
    first, *others = names = list(dict.fromkeys(record[condition] for record in records))
    values = {(name, one): [run[one] for run in records if run[condition] == name] for name in names for one in digits}
    print(f"\n| | {' | '.join(digits)} |\n|{'---|' * (len(digits) + 1)}")
    for name in names:
        print(f"| {name} | {' | '.join(interval(values[name, one], digits[one]) for one in digits)} |")
    for name in others:
        gaps = {one: [a - b for a, b in zip(values[name, one], values[first, one], strict=True)] for one in digits}
        print(f"| {name} minus {first} | {' | '.join(interval(gaps[one], digits[one]) for one in digits)} |")


def outcomes(lab: Lab, plays: list[tuple[Json, Json]]) -> list[Json]:
    """Plays each scenario, and adds its figures to the labels that come with it. Exposure is over all the rounds."""
    runs, records = lab.finish([played for _, played in plays]), []
    for labels, played in plays:
        rounds = lab.lines("spread", runs[played["name"]])
        opposed = sum((one["exposure"] or 0) * one["sided"] for one in rounds)
        figures = {name: rounds[-1][name] for name in ["reach", "depth", "decided", "polarisation"]}
        exposure = round(opposed / max(1, sum(one["sided"] for one in rounds)), 4)
        records.append({**labels, "seed": played["seed"], **figures, "exposure": exposure})
    return records


def groups(lab: Lab, people: list[str], seeds: range) -> list[Json]:
    """Nobody follows anybody in the other group. The popular feed is the control, which should carry posts across."""
    own, other = people[:GROUP], people[GROUP : 2 * GROUP]
    plays = []
    for feed in FEEDS[:2]:
        for seed in seeds:
            chance = random.Random(seed)
            follows = [
                {"follower": follower, "followed": followed}
                for group in [own, other]
                for follower in group
                for followed in chance.sample([one for one in group if one != follower], DEGREE)
            ]
            author = Counter(follow["followed"] for follow in follows[: GROUP * DEGREE]).most_common(1)[0][0]
            plays.append(scenario(f"groups {feed}", own + other, {"follows": follows}, seed, author) | {"feed": feed})
    records: list[Json] = []
    for played, turns in zip(plays, lab.play(plays).values(), strict=True):
        read = [turn for turn in turns if "route" in turn]
        readers = {turn["person"] for turn in read if turn["post"] == "p1"}
        counts = {
            "own group": len(readers.intersection(own)),
            "other group": len(readers.intersection(other)),
            "messages read": len(read),
            "from across": sum((turn["person"] in own) != (turn["route"]["from"] in own) for turn in read),
        }
        records.append({"feed": played["feed"], "seed": played["seed"], **counts})
    print_pairs(records, "feed", dict.fromkeys(counts, 1))
    for feed in FEEDS[:2]:
        crossed = [record["other group"] > 0 for record in records if record["feed"] == feed]
        print(f"Runs in which the post crossed on the {feed} feed: {share(crossed)}")
    return records


def hubs(lab: Lab, people: list[str], seeds: range) -> list[Json]:
    """The hub has most followers. The leaf has fewest among those who have any, since with none it could not travel."""
    network, plays = {"kind": "preferential"}, []
    drawings = [
        scenario("follows", people, network | {"speaking": 0}, seed, people[0]) | {"rounds": 1} for seed in seeds
    ]
    for seed, run in zip(seeds, lab.finish(drawings).values(), strict=True):
        follows = lab.lines("export", run, "--scenario")[0]["network"]["follows"]
        ranked = Counter(follow["followed"] for follow in follows).most_common()
        for author, (person, followers) in [("leaf", ranked[-1]), ("hub", ranked[0])]:
            plays.append(({"author": author, "followers": followers}, scenario(author, people, network, seed, person)))
    records = outcomes(lab, plays)
    print_pairs(records, "author", {"followers": 1, "reach": 1, "depth": 1})
    return records


def feeds(lab: Lab, people: list[str], seeds: range) -> list[Json]:
    """People follow those who are like them, and the first post is in everybody's feed."""
    network = {"kind": "homophily", "speaking": SPEAKING}
    plays = [
        ({"feed": feed}, scenario(feed, people, network, seed) | {"feed": feed}) for feed in FEEDS for seed in seeds
    ]
    records = outcomes(lab, plays)
    print_pairs(records, "feed", {"exposure": 3, "polarisation": 3, "decided": 0})
    return records
