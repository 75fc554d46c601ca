import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import verdicts
from limbic_tui.measure.holdout import evidence
from limbic_tui.measure.holdout.evidence import HELPS_LINE, RATIOS, Draw, payoffs, weigh
from limbic_tui.measure.holdout.trials import Trial
from limbic_tui.measure.holdout.verdict import judge

shares = st.floats(0.001, 0.9)
rates = st.floats(0, 1)
draws = st.builds(Draw, st.sampled_from([0.05, 0.2, 0.5, 0.9]), st.booleans(), st.booleans())
sessions = st.lists(st.lists(draws, min_size=1, max_size=3), max_size=60)


def chances(share, held_rate, given_rate):
    return np.array([[1 - given_rate, given_rate], [1 - held_rate, held_rate]]) * [[1 - share], [share]]


@given(shares, st.floats(0.01, 0.99), rates, rates)
def test_no_bet_against_a_true_statement_gains_on_average(share, guess, held_rate, given_rate):
    table = payoffs(share, guess)
    lower, higher = np.tensordot(chances(share, held_rate, given_rate), table, axes=2)
    assert (table > 0).all()
    assert (lower[given_rate >= RATIOS * held_rate] <= 1 + 1e-9).all()
    assert (higher[given_rate <= RATIOS * held_rate] <= 1 + 1e-9).all()


@given(shares, rates, st.integers(0, evidence.RATE_STEPS - 1), st.integers(2, 12))
def test_a_session_is_a_fair_bet_even_if_its_rules_share_one_coin_and_one_miss(share, rate, step, rules):
    odds = chances(share, rate, rate)
    mean = sum(
        odds[held, missed] * np.exp(evidence._log_payoff((Draw(share, bool(held), bool(missed)),) * rules, step))
        for held, missed in itertools.product((0, 1), repeat=2)
    )
    assert mean[:, evidence.NO_EFFECT] == pytest.approx(1)


@given(st.lists(st.tuples(st.sampled_from([0.1, 0.2, 0.5]), st.booleans()), min_size=1, max_size=7))
def test_whatever_the_misses_a_useless_rule_is_proved_by_at_most_4_percent_of_all_draws(plan):
    proved = 0.0
    for arms in itertools.product((False, True), repeat=len(plan)):
        run = [Draw(share, held, missed) for (share, missed), held in zip(plan, arms, strict=True)]
        if weigh([[draw] for draw in run]).proved_at is not None:
            proved += math.prod(draw.share if draw.held else 1 - draw.share for draw in run)
    assert proved <= 1 / HELPS_LINE


@given(sessions, st.integers(0, 60))
def test_an_earlier_look_saw_the_same_evidence_and_no_narrower_an_interval(run, look):
    early, late = weigh(run[:look]), weigh(run)
    assert early.helps == pytest.approx(late.helps[:look])
    assert early.low <= late.low and early.high >= late.high
    assert (late.high <= 1) == (late.proved_at is not None)


@given(sessions, st.randoms())
def test_the_order_of_arrival_does_not_matter(run, random):
    trials = [Trial(f"{i // 3:03}", f"s{i}", *draw) for i, session in enumerate(run) for draw in session]
    one, other = judge(trials), judge(random.sample(trials, len(trials)))
    assert (one.verdict, one.interval, one.points, one.proved) == (
        other.verdict,
        other.interval,
        other.points,
        other.proved,
    )


def test_blocks_join_without_a_seam(monkeypatch):
    run = [[trial.draw] for trial in verdicts.trials(verdicts.TARGET, np.random.default_rng(0))]
    whole = weigh(run)
    monkeypatch.setattr(evidence, "BLOCK", 7)
    assert weigh(run).helps == pytest.approx(whole.helps)
    assert weigh(run)[1:] == pytest.approx(whole[1:])


def test_the_verdict_turns_at_the_session_that_the_simulation_counts():
    trials = verdicts.trials(verdicts.TARGET, np.random.default_rng(1))
    at = judge(trials).evidence.proved_at
    assert [judge(trials[:n]).verdict for n in range(at + 2)] == ["keep"] * (at + 1) + ["graduate"]


def test_the_estimate_is_not_misled_when_share_and_miss_rate_fall_together():
    def period(name, share, held, given, every):
        arms = [True] * held + [False] * given
        return [Trial(name, f"{name}{i}", share, arm, i % every == 0) for i, arm in enumerate(arms)]

    assert judge(period("a", 0.5, 50, 50, 2) + period("b", 0.1, 10, 90, 10)).interval.estimate == 1


@pytest.mark.parametrize("world", [verdicts.USELESS[i] for i in (0, 4, 8, 9)], ids=lambda world: world.name)
def test_a_useless_rule_rarely_graduates(world):
    row = verdicts.simulate(world._replace(sessions=150), 200)
    assert row.graduated <= 0.05 and row.covered >= 0.95


def test_a_strong_rule_graduates_within_100_sessions():
    row = verdicts.simulate(verdicts.TARGET._replace(sessions=150), 300)
    assert row.median <= 100 and row.covered >= 0.95
