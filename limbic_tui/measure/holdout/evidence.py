"""An e-process and a confidence sequence for the ratio of two miss rates, valid however often they are read.

For each candidate ratio, a gambler bets in every session that the true ratio is lower, and another that it is higher.
Each bet is priced with that session's own held-out share, and is at best fair while the candidate holds, whatever the
miss rate is that day. By Ville's inequality, the chance that they ever multiply their money by 1/α is at most α.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# The interval's 5% is spent unevenly. Its upper end is the test for graduation, which people wait for; its lower end
# speaks against a rule, and the person can act on a doubt without proof.
HELPS_LINE = 1 / 0.04
HARMS_LINE = 1 / 0.01
WORTHWHILE = 0.8  # a rule that cuts less than a fifth of its mistake is not worth its tokens
_BELOW = np.array([0.02, *np.arange(1, 20) / 20]).round(2)
RATIOS = np.array([*_BELOW, 1, 1.05, 1.1, 1.2, 1.3, 1.4, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10])
NO_EFFECT, SMALL_EFFECT = RATIOS.tolist().index(1), RATIOS.tolist().index(WORTHWHILE)
# Each gambler splits their money over these distances from the candidate. Each gets a part in proportion to its size,
# because one person's sessions can prove large effects only; the small ones narrow the interval in the long run.
CUTS = np.array([0.1, 0.2, 0.4, 0.6, 0.75, 0.9])
_STEPS = np.stack([1 - CUTS, 1 / (1 - CUTS)])
_WEIGHTS = CUTS / CUTS.sum()
MAX_RATE = 0.99  # no bet takes a miss for certain
MAX_STAKE = 0.9  # the most that one session can lose, however many rules it counts under
RATE_STEPS = 25  # the expected miss rate is rounded, so that bets can be looked up
BLOCK = 64  # sessions worked on at once, which keeps the arrays in the processor's cache


class Draw(NamedTuple):
    """One rule in one session. `share` was its chance of being held out, strictly between 0 and 1."""

    share: float
    held: bool
    missed: bool


class Evidence(NamedTuple):
    """E-values, and the interval that they leave. `high` is infinite while there is no upper bound."""

    helps: Floats  # against "it does not help", after each session
    futile: float  # against "it cuts a fifth or more", after the last session
    low: float
    high: float

    @property
    def proved_at(self) -> int | None:
        """The index of the session that proved help."""
        past = np.flatnonzero(self.helps >= HELPS_LINE)
        return int(past[0]) if past.size else None


def weigh(sessions: Sequence[Sequence[Draw]]) -> Evidence:
    """The evidence from sessions in order, each with one draw or more. What was ever ruled out stays ruled out."""
    steps = _expected_steps(sessions)
    wealth, peak = np.zeros((2, len(RATIOS), len(CUTS))), np.ones((2, len(RATIOS)))
    helps, futile = [np.empty(0)], 1.0
    for start in range(0, len(sessions), BLOCK):
        block = zip(sessions[start : start + BLOCK], steps[start : start + BLOCK], strict=True)
        path = wealth + np.cumsum([_log_payoff(tuple(sorted(draws)), step) for draws, step in block], axis=0)
        wealth = path[-1]
        mixed = np.exp(path.clip(-60, 60)) @ _WEIGHTS
        # A ratio is ruled out only with all that lie beyond it, so what is left is an interval.
        lower = np.minimum.accumulate(mixed[:, 0, ::-1], axis=1)[:, ::-1]
        higher = np.minimum.accumulate(mixed[:, 1], axis=1)
        peak = np.maximum(peak, [lower.max(axis=0), higher.max(axis=0)])
        helps.append(lower[:, NO_EFFECT])
        futile = float(higher[-1, SMALL_EFFECT])
    peak_lower, peak_higher = peak
    low = RATIOS[peak_higher >= HARMS_LINE].max(initial=0)
    high = RATIOS[peak_lower >= HELPS_LINE].min(initial=np.inf)
    return Evidence(np.concatenate(helps), futile, float(low), float(high))


def _expected_steps(sessions: Sequence[Sequence[Draw]]) -> list[int]:
    """The miss rate that earlier sessions suggest, in steps. A wrong guess costs speed, never validity."""
    steps, misses, draws = [], 0.5, 3.0
    for session in sessions:
        steps.append(min(int(misses / draws * RATE_STEPS), RATE_STEPS - 1))
        misses += sum(draw.missed for draw in session)
        draws += len(session)
    return steps


@lru_cache(maxsize=2048)
def _log_payoff(draws: tuple[Draw, ...], step: int) -> Floats:
    """Bets within a session are added, not multiplied: a sum of fair bets is fair however they depend on each other."""
    gain = at_risk = np.zeros(1)
    for draw, times in Counter(draws).items():
        table, worst = _bets(draw.share, step)
        gain = gain + times * (table[int(draw.held), int(draw.missed)] - 1)
        at_risk = at_risk + times * (1 - worst)
    return np.log1p(gain * MAX_STAKE / np.maximum(at_risk, MAX_STAKE))


@lru_cache(maxsize=512)
def _bets(share: float, step: int) -> tuple[Floats, Floats]:
    table = payoffs(share, (step + 0.5) / RATE_STEPS)
    return table, table.min(axis=(0, 1))


def payoffs(share: float, rate: float) -> Floats:
    """What each bet returns for 1, indexed by held, missed, direction (lower, higher), ratio and distance.

    It is the likelihood of the rates that the bet backs, over that of the nearest rates (by Kullback-Leibler)
    that have the candidate ratio. Its mean is then exactly 1 for all rates with that ratio, and less beyond it.
    """
    ratio = RATIOS[None, :, None]
    backed = ratio * _STEPS[:, None, :]
    held = np.minimum(rate / (share + (1 - share) * backed), MAX_RATE / np.maximum(backed, 1))
    given = held * backed
    misses = share * held + (1 - share) * given
    b = misses * (1 + ratio) + share * (1 - held) + (1 - share) * (1 - given) * ratio
    nearest = 2 * misses / (b + np.sqrt(b * b - 4 * ratio * misses))
    return np.array(
        [
            [(1 - given) / (1 - ratio * nearest), given / (ratio * nearest)],
            [(1 - held) / (1 - nearest), held / nearest],
        ]
    )
