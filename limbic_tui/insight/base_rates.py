"""How often each failure mode came up in earlier sessions.

These are plain counts: a model of the first prompt did no better than they do (docs/evaluation.md).
"""

from collections.abc import Sequence
from typing import NamedTuple

from limbic_tui.insight.claims import Claim, among, too_little
from limbic_tui.insight.course.modes import MODES, Mode
from limbic_tui.insight.course.runs import Run
from limbic_tui.model.text import count

MIN_EARLIER = 10  # sessions; with fewer, even a base rate is mostly chance


class Risk(NamedTuple):
    mode: Mode
    seen: Claim  # the earlier sessions that had it
    happened: bool | None = None  # in the session that is told, if there is one


class BaseRates(NamedTuple):
    sessions: int
    note: str
    risks: tuple[Risk, ...] = ()  # the commonest first; none if there are too few sessions


def base_rates(earlier: Sequence[Run], then: Run | None = None) -> BaseRates:
    """With `then`, each risk also says whether that session had it."""
    if len(earlier) < MIN_EARLIER:
        return BaseRates(len(earlier), too_little(len(earlier), MIN_EARLIER, "earlier session"))
    risks = [
        Risk(mode, among(mode.name, earlier, mode.happened), bool(mode.happened(then)) if then else None)
        for mode in MODES
    ]
    note = f"From {count(len(earlier), 'earlier session')}, whatever their task."
    return BaseRates(len(earlier), note, tuple(sorted(risks, key=lambda risk: -risk.seen.part)))
