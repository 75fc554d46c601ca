"""From trials to a verdict: for one rule, and for all rules together."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from limbic_tui.measure.holdout import flags
from limbic_tui.measure.holdout.evidence import HELPS_LINE, WORTHWHILE, Evidence, weigh
from limbic_tui.measure.holdout.trials import Trial
from limbic_tui.measure.results import Flag, Interval, Point, Verdict

POINTS = 60  # of the evidence over time; enough for a plot as wide as a pane


class Judgement(NamedTuple):
    verdict: Verdict
    interval: Interval
    evidence: Evidence
    points: tuple[Point, ...]
    proved: str
    flags: tuple[Flag, ...]
    compared: list[Trial]

    @property
    def harms(self) -> bool:
        return self.interval.low >= 1


def judge(trials: Iterable[Trial], known: Iterable[Flag] = ()) -> Judgement:
    """The trials of one rule, or of many. Those of one session make one bet, placed when it first became due."""
    compared = sorted(trial for trial in trials if trial.compared)
    by_session: dict[str, list[Trial]] = defaultdict(list)
    for trial in compared:
        by_session[trial.session].append(trial)
    sessions = list(by_session.values())
    evidence = weigh([[trial.draw for trial in session] for session in sessions])
    found = (*known, *flags.balance(compared), *flags.shift(evidence))
    proved_at, times = evidence.proved_at, [session[0].ts for session in sessions]
    return Judgement(
        verdict=_verdict(evidence, found),
        interval=_interval(evidence, compared),
        evidence=evidence,
        points=_points(evidence, times),
        proved="" if proved_at is None else times[proved_at],
        flags=found,
        compared=compared,
    )


def _verdict(evidence: Evidence, found: Sequence[Flag]) -> Verdict:
    """Proof of a small cut is still proof, so `graduate` goes before `revise`."""
    if any(flag.distrust for flag in found):
        return "check"
    if evidence.high <= 1:
        return "graduate"
    return "revise" if evidence.low >= WORTHWHILE else "keep"


def _interval(evidence: Evidence, compared: Sequence[Trial]) -> Interval:
    """The ratio of misses with the rule to misses without it, and its bounds.

    The estimate is Mantel and Haenszel's over the shares: raw rates mislead if share and miss rate both moved.
    """
    strata: dict[float, list[Trial]] = defaultdict(list)
    for trial in compared:
        strata[trial.share].append(trial)
    given = held = 0.0
    for stratum in strata.values():
        part = sum(trial.held for trial in stratum) / len(stratum)
        given += part * sum(trial.missed and not trial.held for trial in stratum)
        held += (1 - part) * sum(trial.missed and trial.held for trial in stratum)
    low, high = sorted((evidence.low, evidence.high))
    return Interval(low, None if math.isinf(high) else high, round(given / held, 3) if held else None)


def _points(evidence: Evidence, times: Sequence[str]) -> tuple[Point, ...]:
    """Evenly spread, with the last session and the one that passed the line."""
    chosen = {math.ceil(step * len(times) / POINTS) - 1 for step in range(1, POINTS + 1)} if times else set()
    chosen |= set() if evidence.proved_at is None else {evidence.proved_at}
    return tuple(Point(times[i], i + 1, _rounded(evidence.helps[i])) for i in sorted(chosen))


def _rounded(value: float) -> float:
    """To three digits, and never up across the line."""
    rounded = float(f"{value:.3g}")
    return HELPS_LINE - 0.1 if value < HELPS_LINE <= rounded else rounded
