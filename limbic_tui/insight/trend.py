"""Says whether retyping is falling: its share of the prompts in each month, or in each week of a short history."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from limbic_tui.insight.figures import apart
from limbic_tui.model.clock import EPOCH, moment
from limbic_tui.model.event import Event

FEWEST = 20  # prompts; in a period with fewer, one repeat moves the share by five points
FEWEST_MONTHS = 3  # a history with fewer is told in weeks
LATEST = 6  # periods


class Period(NamedTuple):
    start: date
    prompts: int
    retyped: tuple[str, ...]  # the ids of those prompts

    @property
    def share(self) -> float:
        return len(self.retyped) / self.prompts


class Trend(NamedTuple):
    weekly: bool
    periods: list[Period]  # the latest that have enough prompts, oldest first

    def name(self, period: Period) -> str:
        return period.start.strftime("Week of %d %b" if self.weekly else "%b %Y")

    @property
    def answer(self) -> str:
        """The latest period against the others. It has changed only if the two 95% intervals do not meet.

        A rise is never claimed: a history's first weeks read low, since they have little before them to repeat.
        """
        if len(self.periods) < 2:
            return f"Too early to say: that takes two weeks of {FEWEST} prompts each."
        *earlier, last = self.periods
        retyped, prompts = sum(len(each.retyped) for each in earlier), sum(each.prompts for each in earlier)
        change = apart((retyped, prompts), (len(last.retyped), last.prompts))
        word = {-1: "Yes", 0: "No clear change", 1: "No"}[change]
        # It is named, since it may lie months back if few prompts were typed after it.
        when = last.start.strftime("the week of %d %b" if self.weekly else "%b %Y")
        return f"{word}: {last.share:.0%} in {when}, {retyped / prompts:.0%} before."


def trend(prompts: Sequence[Event], retyped: Collection[str]) -> Trend:
    months = _periods(prompts, retyped, lambda day: day.replace(day=1))
    weeks = _periods(prompts, retyped, lambda day: day - timedelta(days=day.weekday()))
    weekly = len(months) < FEWEST_MONTHS and len(weeks) > len(months)
    return Trend(weekly, weeks if weekly else months)


def _periods(prompts: Sequence[Event], retyped: Collection[str], start_of: Callable[[date], date]) -> list[Period]:
    typed: dict[date, list[str]] = defaultdict(list)
    for event in prompts:
        if (when := moment(event.ts)) != EPOCH:
            typed[start_of(when.date())].append(event.id)
    periods = [
        Period(start, len(ids), tuple(id for id in ids if id in retyped)) for start, ids in sorted(typed.items())
    ]
    return [period for period in periods if period.prompts >= FEWEST][-LATEST:]
