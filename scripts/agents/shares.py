"""Shares with their intervals."""

import math

NORMAL_95 = 1.96


def share(outcomes: list[bool]) -> str:
    """With its 95% Wilson interval."""
    count, total = sum(outcomes), len(outcomes)
    square = NORMAL_95**2
    centre = (count + square / 2) / (total + square)
    reach = NORMAL_95 * math.sqrt(count * (total - count) / total + square / 4) / (total + square)
    return f"{count}/{total}, {count / total:.0%} ({abs(100 * (centre - reach)):.0f}\u2013{100 * (centre + reach):.0f})"
