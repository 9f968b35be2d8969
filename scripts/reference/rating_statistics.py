"""Writes the values that the rating statistics are tested against. It needs numpy, scipy and krippendorff."""

import json
import random
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import krippendorff
import numpy
from scipy import stats

OUTPUT = Path(__file__).resolve().parents[2] / "src-tauri/crates/eval/src/stats/reference.json"

Json = dict[str, Any]


def interval(count: int, statistic: Callable[[Any], float]) -> list[float]:
    """The percentile interval of a statistic of the units at the given indices."""
    units = (numpy.arange(count),)
    found = stats.bootstrap(units, statistic, vectorized=False, n_resamples=9999, method="percentile", rng=1)
    return [float(end) for end in found.confidence_interval]


def alpha(draw: random.Random, items: int, raters: int, steps: int, missing: float) -> Json:
    """Raters see each item's true step through noise, and leave some items out."""

    def rating(truth: int) -> int | None:
        return None if draw.random() < missing else min(steps - 1, max(0, round(draw.gauss(truth, steps / 4))))

    ratings = [[rating(truth) for _ in range(raters)] for truth in draw.choices(range(steps), k=items)]
    table = numpy.array(ratings, dtype=float)
    pairable = table[numpy.isfinite(table).sum(axis=1) > 1]

    def of(rows: Any, level: str) -> float:
        return float(krippendorff.alpha(reliability_data=rows.T, level_of_measurement=level))

    return {
        "items": ratings,
        "nominal": of(table, "nominal"),
        "value": of(table, "ordinal"),
        "interval": interval(len(pairable), lambda chosen: of(pairable[chosen], "ordinal")),
    }


def paired(draw: random.Random, count: int, slope: float, statistic: Callable[[Any, Any], float]) -> Json:
    """Whole numbers, so that both series have ties."""
    pairs = [[left, round(draw.gauss(slope * left, 2))] for left in draw.choices(range(1, 11), k=count)]
    left, right = numpy.array(pairs).T
    found = interval(count, lambda chosen: statistic(left[chosen], right[chosen]))
    return {"pairs": pairs, "value": statistic(left, right), "interval": found}


def spearman(left: Any, right: Any) -> float:
    return float(stats.spearmanr(left, right).statistic)


def difference(left: Any, right: Any) -> float:
    return float(numpy.mean(left - right))


def share(count: int, total: int) -> Json:
    found = stats.binomtest(count, total).proportion_ci(method="wilson")
    return {"count": count, "total": total, "interval": [float(end) for end in found]}


def main() -> None:
    draw = random.Random(1)
    designs = [(40, 2, 10, 0.0), (30, 4, 10, 0.35), (50, 3, 2, 0.2), (25, 5, 3, 0.5)]
    series = [(20, 0.8), (40, -0.4), (60, 0.0)]
    reference = {
        "versions": {name: version(name) for name in ["scipy", "krippendorff"]},
        "alpha": [alpha(draw, *design) for design in designs],
        "spearman": [paired(draw, count, slope, spearman) for count, slope in series],
        "difference": [paired(draw, count, slope, difference) for count, slope in series],
        "share": [share(*counts) for counts in [(0, 5), (7, 10), (88, 100), (20, 20)]],
    }
    OUTPUT.write_text(json.dumps(reference, allow_nan=False, separators=(",", ":")) + "\n", encoding="utf-8")
    print(OUTPUT)


if __name__ == "__main__":
    main()
