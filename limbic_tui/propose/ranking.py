"""The chance that a group of prompts is a lesson worth a card: a logistic model over a few facts about the group."""

import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from limbic_tui.propose.remarks import Remark

WEIGHTS = Path(__file__).with_name("ranking.json")  # written by training/proposals.py


def features(members: Sequence[Remark], catalogued: bool, wording: float, cohesion: float) -> dict[str, float]:
    best: dict[str, float] = {}
    for member in members:
        best[member.conversation] = max(member.belief, best.get(member.conversation, 0.0))
    beliefs = sorted(best.values(), reverse=True)
    if len(members) == 1:
        return {"alone": 1.0}
    return {
        "bias": 1.0,
        "mass": math.log(sum(beliefs)),
        "mean": log_odds(sum(member.belief for member in members) / len(members)),
        "catalogued": float(catalogued),
        "wording": wording,
        "cohesion": cohesion,
    }


def chance(facts: dict[str, float], weights: dict[str, float] | None = None) -> float:
    weights = weights or _shipped()
    return squash(sum(value * weights[name] for name, value in facts.items()))


def log_odds(chance: float) -> float:
    bounded = min(max(chance, 0.001), 0.999)
    return math.log(bounded / (1 - bounded))


def squash(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@cache
def _shipped() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))["weights"]
    return weights
