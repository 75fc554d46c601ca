from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.insight.trend import FEWEST, LATEST, trend
from limbic_tui.model.clock import stamp
from limbic_tui.model.event import Event
from tests.builders import FIRST_DAY


def typed(days):
    """From (day, prompts, retyped), the prompts and the ids of the retyped ones."""
    prompts, retyped = [], set()
    for number, (day, many, again) in enumerate(days):
        own = [Event(id=f"{number}:{n}", ts=stamp(FIRST_DAY + timedelta(days=day))) for n in range(many)]
        prompts += own
        retyped |= {event.id for event in own[:again]}
    return prompts, retyped


@pytest.mark.parametrize(
    ("days", "answer"),
    [
        ([(0, 100, 30), (31, 100, 30), (62, 100, 2)], "Yes: 2% in May 2026, 30% before."),
        ([(0, 100, 12), (31, 100, 12), (62, 100, 8)], "No clear change: 8% in May 2026, 12% before."),
        ([(0, 100, 2), (7, 100, 30)], "No: 30% in the week of 09 Mar, 2% before."),
        ([(0, 100, 2), (7, 100, 30), (90, 5, 0)], "No: 30% in the week of 09 Mar, 2% before."),
        ([(0, 100, 30), (7, 3, 0)], "Too early to say: that takes two weeks of 20 prompts each."),
    ],
)
def test_only_a_clear_fall_is_called_one(days, answer):
    assert trend(*typed(days)).answer == answer


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 30), st.integers(0, 30)), max_size=12))
def test_every_period_that_is_shown_has_enough_prompts_and_counts_none_twice(days):
    prompts, retyped = typed(days)
    periods = trend(prompts, retyped).periods
    shown = [id for period in periods for id in period.retyped]
    assert len(periods) <= LATEST and all(period.prompts >= FEWEST and period.share <= 1 for period in periods)
    assert len(shown) == len(set(shown)) and retyped.issuperset(shown)
