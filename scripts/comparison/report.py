"""Sets the samples side by side in a Markdown table."""

import math
from dataclasses import dataclass
from statistics import median

from .programs import Kith

# Figure, then side, then a value for each repeat.
Samples = dict[str, dict[str, list[float]]]

LIMIT = "limit"


@dataclass(frozen=True)
class Row:
    label: str
    decimals: int
    # Bounds on the ratio.
    least: float = 0
    most: float = math.inf
    # A time's ratio is inverted, so that above 1 means faster in every row about speed.
    is_time: bool = False
    # The figure that chooses among llama.cpp's settings, where it is not this one.
    follows: str | None = None

    def target(self) -> str:
        if self.least and self.most < math.inf:
            return f"{self.least:g} to {self.most:g}"
        return f"≤ {self.most:g}" if self.most < math.inf else ""


ROWS = {
    "prefill": Row("Prefill, 256 tokens (tokens/s)", 1),
    "decode_1": Row("Decode, one sequence (tokens/s)", 1),
    "decode_8": Row("Decode, eight sequences (tokens/s)", 1),
    "run_seconds": Row("Whole run (s)", 1, is_time=True),
    "first_word_seconds": Row("Its first word (s)", 1, is_time=True, follows="run_seconds"),
    "turns": Row("Its turns", 0, follows="run_seconds"),
    "reply_characters": Row("Its reply characters", 0, follows="run_seconds"),
    "thought_characters": Row("Its thought characters", 0, follows="run_seconds"),
    "run_peak_mib": Row("Peak memory, whole run (MiB)", 0, most=1),
    "perplexity": Row("Perplexity", 4, least=0.99, most=1.01),
    "scored_tokens": Row("Its scored tokens", 0, follows="perplexity"),
}

LEGEND = (
    "Medians, with ranges. For llama.cpp, the best of the settings tried counts. The ratio is Kith's figure "
    "over the other, inverted for times. Kith's times include loading the model, and the server's do not. The memory "
    "limit is the models' weights, the cache's budget and 400 MB."
)


def strongest_baseline(samples: Samples, figure: str) -> str:
    figure = ROWS[figure].follows or figure
    medians = {side: median(values) for side, values in samples[figure].items() if side != Kith.name}
    best = min if ROWS[figure].is_time else max
    return best(medians, key=medians.__getitem__)


def spread(values: list[float], decimals: int) -> str:
    middle, low, high = (f"{value:.{decimals}f}" for value in (median(values), min(values), max(values)))
    return middle if low == high else f"{middle} ({low}–{high})"


def table(samples: Samples) -> str:
    lines = ["| | Kith | llama.cpp | Ratio | Target | Met |", "|---|---|---|---|---|---|"]
    for figure, row in ROWS.items():
        if figure not in samples:
            continue
        baseline = strongest_baseline(samples, figure)
        ours, theirs = samples[figure][Kith.name], samples[figure][baseline]
        above, below = (median(theirs), median(ours)) if row.is_time else (median(ours), median(theirs))
        ratio = above / below if below else math.nan
        other = spread(theirs, row.decimals)
        if baseline == LIMIT:
            other = f"(limit {other})"
        elif not row.follows:
            other += f", `{baseline}`"
        met = "" if not row.target() else "yes" if row.least <= ratio <= row.most else "**no**"
        lines.append(f"| {row.label} | {spread(ours, row.decimals)} | {other} | {ratio:.3f} | {row.target()} | {met} |")
    return "\n".join(lines)
