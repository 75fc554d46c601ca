"""The statistics that the reports and their benchmark share."""

import math
from collections.abc import Sequence
from itertools import groupby

Z = 1.96


def wilson(part: float, whole: float, z: float = Z) -> tuple[float, float]:
    """An interval for a share, 95% by default. It stays wide for few cases, so 3 of 3 is not taken for mastery."""
    if whole <= 0:
        return 0.0, 1.0
    middle, spread = part + z * z / 2, z * math.sqrt(max(part * (whole - part) / whole, 0) + z * z / 4)
    return max((middle - spread) / (whole + z * z), 0.0), min((middle + spread) / (whole + z * z), 1.0)


def apart(one: tuple[int, int], other: tuple[int, int]) -> int:
    """1 if the second share lies clearly above the first, -1 if clearly below, and 0 if their intervals meet."""
    (low, high), (other_low, other_high) = wilson(*one), wilson(*other)
    return (other_low > high) - (other_high < low)


def auc(chances: Sequence[float], happened: Sequence[bool]) -> float | None:
    """How often a case where it happened had the higher chance than one where it did not. None without both."""
    below, wins = 0, 0.0
    for _, tied in groupby(sorted(zip(chances, happened, strict=True)), key=lambda pair: pair[0]):
        outcomes = [outcome for _, outcome in tied]
        yes = sum(outcomes)
        wins += yes * (below + (len(outcomes) - yes) / 2)
        below += len(outcomes) - yes
    return wins / (below * (len(happened) - below)) if 0 < below < len(happened) else None


def brier_skill(chances: Sequence[float], base: Sequence[float], happened: Sequence[bool]) -> float:
    """The share of the base rate's squared error that the chances remove. Below 0 they are worse than it."""
    ours, theirs = (sum((p - y) ** 2 for p, y in zip(each, happened, strict=True)) for each in (chances, base))
    return 1 - ours / theirs if theirs else 0.0
