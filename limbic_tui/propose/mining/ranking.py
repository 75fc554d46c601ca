"""Two small logistic models: whether a prompt belongs to its group, and whether the group is a lesson worth a card."""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

WEIGHTS = Path(__file__).with_name("ranking.json")  # written by training/proposals.py
VERSION = 2

Facts = dict[str, float]


class Models(NamedTuple):
    """Each holds a weight for every fact, and `bias`."""

    member: Facts
    group: Facts


def chance(facts: Facts, weights: Facts) -> float:
    return squash(weights["bias"] + sum(value * weights[name] for name, value in facts.items()))


def log_odds(chance: float) -> float:
    bounded = min(max(chance, 0.001), 0.999)
    return math.log(bounded / (1 - bounded))


def squash(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@cache
def shipped() -> Models:
    stored = json.loads(WEIGHTS.read_text("utf-8"))
    return Models(stored["member"], stored["group"])
