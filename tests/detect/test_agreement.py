from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.detect.agreement import agreement, kappa, stratified
from limbic_tui.model.event import Event, Label


def test_kappa_of_a_known_table():
    assert kappa([(1, 1)] * 20 + [(1, 0)] * 5 + [(0, 1)] * 10 + [(0, 0)] * 15) == pytest.approx(0.4)


def test_kappa_is_unknown_where_chance_explains_all():
    assert kappa([]) is None
    assert kappa([("a", "a")] * 3) is None


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_kappa_is_symmetric_and_bounded(pairs):
    found = kappa(pairs)
    assert found == kappa([(b, a) for a, b in pairs])
    assert found is None or (-1 <= found <= 1 and (found == 1) == all(a == b for a, b in pairs))


def test_precision_and_recall_take_the_person_as_right():
    correction, neutral = Label("correction", True), Label("neutral")
    found = agreement([(correction, correction), (correction, neutral), (Label("accept"), neutral)])
    assert {score.name: (score.precision, score.recall) for score in found.labels + found.flags} == {
        "correction": (1, 0.5), "accept": (None, 0), "neutral": (0, None), "corrective": (1, 0.5), "lesson": (1, 0.5)
    }  # fmt: skip


def test_a_sample_gives_rare_labels_their_place():
    names = ["neutral"] * 90 + ["correction"] * 20 + ["directive"] * 2
    events = [Event(id=str(n), ts="", text="t", local=Label(name)) for n, name in enumerate(names)]
    sample = stratified(events, 12)
    assert Counter(event.label for event in sample) == {"neutral": 5, "correction": 5, "directive": 2}
    assert stratified(events[::-1], 12) == sample
