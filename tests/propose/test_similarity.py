from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.propose.similarity import Rarity, cohesion, dot, groups

TEXTS = st.lists(st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=5), min_size=2, max_size=20)


def vectors_of(texts):
    rarity = Rarity(texts)
    return [rarity.vector(terms) for terms in texts]


@given(TEXTS)
def test_cohesion_is_the_mean_of_all_pairs(texts):
    pairs = [dot(*pair) for pair in combinations(vectors_of(texts), 2)]
    assert cohesion(vectors_of(texts)) == pytest.approx(sum(pairs) / len(pairs), abs=1e-9)


@given(TEXTS, st.floats(0.1, 0.9))
def test_groups_are_disjoint_and_as_alike_as_asked(texts, least):
    vectors = vectors_of(texts)
    found = groups(vectors, least)
    members = [at for group in found for at in group]
    assert len(members) == len(set(members))
    assert all(cohesion([vectors[at] for at in group]) >= least - 1e-9 for group in found)


def test_a_group_is_found_whole_beyond_the_look_back():
    assert groups(vectors_of([["a", "b"], ["c"]] * 100), 0.5) == [list(range(0, 200, 2)), list(range(1, 200, 2))]
