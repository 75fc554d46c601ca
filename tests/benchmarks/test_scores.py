import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scores import auc, brier_skill

forecasts = st.lists(st.tuples(st.sampled_from([0.1, 0.3, 0.5, 0.9]), st.booleans()), min_size=1, max_size=25)


@given(forecasts)
def test_auc_is_the_share_of_pairs_in_the_right_order(rows):
    pairs = [(p > q) + (p == q) / 2 for p, yes in rows for q, also in rows if yes and not also]
    assert auc(*zip(*rows, strict=True)) == (pytest.approx(sum(pairs) / len(pairs)) if pairs else None)


@given(forecasts)
def test_brier_skill_is_nothing_for_the_base_rate_and_all_for_the_truth(rows):
    base, happened = zip(*rows, strict=True)
    assert brier_skill(base, base, happened) == 0
    assert brier_skill(happened, base, happened) == 1
    assert brier_skill([not each for each in happened], base, happened) < 0
