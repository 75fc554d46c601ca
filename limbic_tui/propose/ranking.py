"""The chance that a group of prompts is a lesson worth a card: a logistic model over a few facts about the group."""

import json
import math
from functools import cache
from pathlib import Path

from limbic_tui.propose.gathering import Gathered

WEIGHTS = Path(__file__).with_name("ranking.json")  # written by training/proposals.py
ALONE = 0.25  # an instruction said once ranks below every repeat that is fairly sure


def features(gathered: Gathered, wording: float, cohesion: float) -> dict[str, float]:
    """`mass` is the expected number of conversations with this lesson, and `subject` how often its subject is one."""
    members = gathered.members
    best: dict[str, float] = {}
    for member in members:
        best[member.conversation] = max(member.belief, best.get(member.conversation, 0.0))
    return {
        "mass": math.log(sum(best.values()) + 0.01),
        "subject": log_odds((sum(other.belief for other in gathered.around) + 0.1) / (len(gathered.around) + 1)),
        "catalogued": float(bool(gathered.family)),
        "wording": wording,
        "cohesion": cohesion,
        "opening": sum("first" in member.event.tags for member in members) / len(members),
    }


def chance(facts: dict[str, float], weights: dict[str, float] | None = None) -> float:
    if not facts:
        return ALONE
    weights = weights or _shipped()
    return squash(weights["bias"] + sum(value * weights[name] for name, value in facts.items()))


def log_odds(chance: float) -> float:
    bounded = min(max(chance, 0.001), 0.999)
    return math.log(bounded / (1 - bounded))


def squash(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@cache
def _shipped() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))["weights"]
    return weights
