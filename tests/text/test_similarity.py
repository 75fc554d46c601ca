import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.text.similarity import Rarity, dot

TEXTS = st.lists(st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=5), min_size=2, max_size=20)


def vectors_of(texts):
    rarity = Rarity(texts)
    return [rarity.vector(terms) for terms in texts]


@given(TEXTS)
def test_a_text_is_most_like_itself(texts):
    first, *others = vectors_of(texts)
    assert dot(first, first) == pytest.approx(1)
    assert all(0 <= dot(first, other) <= 1 + 1e-9 for other in others)
