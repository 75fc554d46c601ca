"""About how long a test still has to run, and whether a rule's mistake has gone away by itself."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

import numpy as np

from limbic_tui.measure.holdout.evidence import (
    HARMS_LINE,
    HELPS_LINE,
    MAX_RATE,
    NO_EFFECT,
    SMALL_EFFECT,
    Evidence,
    payoffs,
)
from limbic_tui.measure.holdout.trials import Trial
from limbic_tui.measure.results import Arm
from limbic_tui.model.clock import moment

HOPED_RATIO = 0.25  # until its misses say otherwise, a rule is expected to work well
HOPE_WEIGHT = 5  # misses that this hope is worth
PAST_WEIGHT = 20  # the sessions before a test count as no more than this many: the rule came from a bad spell
MIXTURE_COST = 1.5  # money is spread over several bets, and only the best of them grows at the full rate
LONGEST = 100_000  # sessions; beyond this the figure means "never"
PACE_WINDOW = timedelta(weeks=8)
WEEK = timedelta(weeks=1)
RARE = 0.1  # a mistake that is rarer than this without the rule, and half as common as it was, has gone


def sessions_to_go(compared: Sequence[Trial], evidence: Evidence, share: float, before: Arm) -> int:
    """The sessions until help or its absence is proved, if the rates so far go on."""
    held_rate, given_rate = _rates(compared, share, before)
    chances = np.array([[1 - given_rate, given_rate], [1 - held_rate, held_rate]]) * [[1 - share], [share]]
    growth = np.tensordot(chances, np.log(payoffs(share, chances[:, 1].sum())), axes=2).max(axis=-1)
    races = (
        (HELPS_LINE / (evidence.helps[-1] if compared else 1), growth[0, NO_EFFECT]),
        (HARMS_LINE / evidence.futile, growth[1, SMALL_EFFECT]),
    )
    needed = min((math.log(max(gap, 1) * MIXTURE_COST) / pace for gap, pace in races if pace > 0), default=LONGEST)
    return int(float(f"{min(math.ceil(needed), LONGEST):.2g}"))


def _rates(compared: Sequence[Trial], share: float, before: Arm) -> tuple[float, float]:
    """The miss rates without the rule and with it."""
    held = sum(trial.held for trial in compared)
    given = len(compared) - held
    held_misses = sum(trial.missed and trial.held for trial in compared)
    given_misses = sum(trial.missed for trial in compared) - held_misses
    odds = (held + share) / (given + 1 - share)
    hoped_held = HOPE_WEIGHT * odds / (odds + HOPED_RATIO)
    ratio = odds * (given_misses + HOPE_WEIGHT - hoped_held) / (held_misses + hoped_held)
    past_rate = (before.missed + 0.5) / (before.sessions + 3)
    weight = min(before.sessions + 3, PAST_WEIGHT)
    rate = (held_misses + given_misses + weight * past_rate) / (held + given * ratio + weight)
    return min(rate, MAX_RATE), min(rate * ratio, MAX_RATE)


def weekly_pace(starts: Sequence[str], now: datetime) -> float:
    """Sessions a week, lately."""
    ages = [age for start in starts if (age := now - moment(start)) <= PACE_WINDOW]
    return len(ages) / (max(*ages, WEEK) / WEEK) if ages else 0.0


def gone(compared: Sequence[Trial], once: Sequence[Trial]) -> bool:
    """Whether held-out sessions prove the mistake rare, and far rarer than it was in the sessions of `once`.

    With no misses in either arm, no ratio could ever say so.
    """
    past = [trial.missed for trial in once]
    limit = min(RARE, sum(past) / len(past) / 2) if any(past) else RARE
    held = [trial.missed for trial in compared if trial.held]
    misses, passes = sum(held), len(held) - sum(held)
    # An e-value against a rate of `limit` or more, which backs a tenth of that rate.
    return misses * math.log(0.1) + passes * math.log((1 - limit / 10) / (1 - limit)) >= math.log(HELPS_LINE)
