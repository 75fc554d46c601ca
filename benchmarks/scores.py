"""Scores a forecast against what happened."""

from collections.abc import Sequence
from itertools import groupby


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
