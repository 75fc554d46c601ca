import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.insight.figures import apart, wilson
from limbic_tui.insight.precedents.miner import faded
from limbic_tui.insight.sections.growth import trend, verdict
from tests.insight.made import run

shares = st.integers(1, 500).flatmap(lambda whole: st.tuples(st.integers(0, whole), st.just(whole)))


@given(shares)
def test_an_interval_holds_its_share_and_narrows_with_more_cases(share):
    part, whole = share
    (low, high), (more_low, more_high) = wilson(part, whole), wilson(4 * part, 4 * whole)
    assert 0 <= low <= part / whole + 1e-9 and part / whole - 1e-9 <= high <= 1
    assert more_high - more_low < high - low


@pytest.mark.parametrize(("chance", "whole"), [(0.1, 30), (0.5, 10), (0.8, 60)])
def test_an_interval_covers_the_truth_about_as_often_as_it_says(chance, whole):
    inside = [k for k in range(whole + 1) if wilson(k, whole)[0] <= chance <= wilson(k, whole)[1]]
    assert 0.92 < sum(math.comb(whole, k) * chance**k * (1 - chance) ** (whole - k) for k in inside) < 0.99


@given(shares, shares)
def test_two_shares_are_apart_in_one_direction(one, other):
    assert apart(one, other) == -apart(other, one)
    assert apart(one, other) * (other[0] / other[1] - one[0] / one[1]) >= 0
    assert apart(one, one) == 0


def test_confidence_falls_five_percent_a_month_and_never_rises():
    assert faded(0.8, "2026-01-01T00:00:00Z", "2027-01-01T00:00:00Z") == pytest.approx(0.8 * 0.95**12, abs=0.001)
    assert faded(0.8, "2026-06-01T00:00:00Z", "2026-01-01T00:00:00Z") == 0.8


@pytest.mark.parametrize(
    ("clean", "sessions", "word"),
    [(3, 3, "hardly tried"), (6, 6, "not clear yet"), (28, 30, "reliable"), (3, 20, "unreliable"), (60, 100, "mixed")],
)
def test_an_area_is_judged_by_its_whole_interval(clean, sessions, word):
    assert verdict(clean, sessions) == word


@pytest.mark.parametrize(
    ("sessions", "word"),
    [("x" * 12 + "." * 12, "breakthrough"), ("." * 12 + "x" * 12, "setback"), (".x" * 12, "plateau")],
)
def test_skill_over_time(sessions, word):
    assert trend([run(at, ["correction"] * (mark == "x")) for at, mark in enumerate(sessions)]).startswith(word)
