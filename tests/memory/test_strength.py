from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from limbic_tui.memory.search.rank import weight_of
from limbic_tui.memory.search.strength import Past, faded, long_term, strength
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.session import Session

FRESH = Memory(id="m", ts="2026-01-01T09:00:00.000Z", project="shop", salience=0.5)
ANY = st.builds(
    lambda **fields: replace(FRESH, **fields),
    salience=st.floats(0, 1),
    sessions=st.integers(1, 3),
    links=st.lists(st.sampled_from("abcdefgh"), unique=True).map(tuple),
    against=st.sampled_from([(), ("later",)]),
)
DAYS = st.sets(st.integers(1, 400), max_size=60)


def past(days=(), uses=0, unused=0, project="shop"):
    sessions = [Session(id=str(n), ts=f"{date(2026, 1, 1) + timedelta(n)}T10", project=project, agent="") for n in days]
    used = [Recall(id="r", ts=FRESH.ts, given=("m",), used=("m",))] * uses
    return Past(sessions, used + [Recall(id="r", ts=FRESH.ts, given=("m",))] * unused)


def test_a_worked_day_is_24_hours_at_0_995():
    assert strength(FRESH, past([1])) / strength(FRESH, past()) == pytest.approx(0.995**24)


def test_short_term_fades_in_days_and_long_term_in_months():
    lasting = replace(FRESH, salience=0.8)
    assert faded(FRESH, past(range(1, 17))) and not faded(FRESH, past(range(1, 8)))
    assert faded(lasting, past(range(1, 300))) and not faded(lasting, past(range(1, 200)))


def test_salience_recurrence_or_use_makes_it_long_term():
    assert not long_term(FRESH, past(unused=3))
    assert long_term(replace(FRESH, salience=0.7), past()) and long_term(replace(FRESH, sessions=2), past())
    assert long_term(FRESH, past(uses=1))


def test_use_reinforces_with_diminishing_returns():
    gains = [after / before for before, after in pairwise(strength(FRESH, past(uses=n)) for n in range(5))]
    assert gains[0] == pytest.approx(1.2) and all(1 < later < earlier for earlier, later in pairwise(gains))


def test_what_agents_ignore_ranks_lower():
    assert weight_of(FRESH, past(unused=5)) < weight_of(FRESH, past()) < weight_of(FRESH, past(uses=1, unused=1))


@given(ANY, DAYS, st.integers(0, 20), st.integers(1, 400))
def test_work_never_strengthens_and_use_never_weakens(memory, days, uses, another):
    now = strength(memory, past(days, uses))
    assert 0 <= strength(memory, past(days | {another}, uses)) <= now <= strength(memory, past(days, uses + 1)) <= 1


@given(ANY, DAYS)
def test_only_days_of_work_on_its_project_count(memory, days):
    assert strength(memory, past(days)) == strength(memory, past(range(1, len(days) + 1)))
    assert strength(memory, past(days, project="blog")) == strength(memory, past())


@given(ANY, DAYS)
def test_links_add_conflicts_take_and_a_pin_holds(memory, days):
    known, plain = past(days), replace(memory, links=(), against=())
    assert strength(replace(plain, against=("x",)), known) < strength(plain, known)
    assert strength(replace(plain, links=("x",)), known) > strength(plain, known)
    assert strength(replace(memory, pinned=True), known) == 1
