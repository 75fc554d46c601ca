"""The packed columns of a reading and an index hold what plain lists and sets would."""

import random
from itertools import pairwise

import numpy as np
import pytest

from limbic_tui.model.event import Event
from limbic_tui.text.phrases import reading
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import prompts_of
from limbic_tui.text.phrases.reading import edges, read
from limbic_tui.text.terms import Sort, sort_of, stem, term, terms

WORDS = ("never", "use", "pnpm", "run", "the", "tests", "and", "café", "提交前先运行", "12", "x,", "it.", "why?", "…")
SEEDS = range(20)


def texts(seed):
    draw = random.Random(seed)
    return [" ".join(draw.choices(WORDS, k=draw.randrange(1, 14))) for _ in range(draw.randrange(25))]


@pytest.mark.parametrize("seed", SEEDS)
def test_part_of_a_reading_is_the_reading_of_those_texts(seed):
    said, draw = texts(seed), random.Random(seed)
    places = [*range(len(said) // 2), *draw.sample(range(len(said)), len(said) // 3)]
    part, alone = read(said).of(np.array(places, np.int64)), read([said[at] for at in places])
    assert [column.tolist() for column in part] == [column.tolist() for column in alone]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_index_counts_as_sets_would(seed, monkeypatch):
    monkeypatch.setattr(reading, "BLOCK", 3)
    events = [Event(id=f"{at:02}", ts="", session=f"s{at % 4}", text=text) for at, text in enumerate(texts(seed))]
    index = Index(prompts_of(events, ()))
    held = [
        {each for each in index.reading.terms[start:end].tolist() if sort_of(each) != Sort.MANNER}
        for start, end in pairwise(edges(index.reading.lengths))
    ]
    assert index.terms.tolist() == sorted(set().union(*held))
    assert index.sums(index.terms.astype(float)).tolist() == [sum(own) for own in held]
    for number, each in enumerate(index.terms.tolist()):
        having = [each in own for own in held]
        prompts = set(index.prompt[having].tolist())
        assert index.in_phrases(np.array([number]), np.ones(1)).tolist() == having
        assert set(np.flatnonzero(index.in_prompts(np.array([number]), np.ones(1)))) == prompts
        assert (index.said[number], index.spread[number]) == (len(prompts), len({at % 4 for at in prompts}))


@pytest.mark.parametrize("following", WORDS)
def test_a_pair_is_the_term_of_its_two_stems(following):
    assert term(f"test {stem(following)}", Sort.PAIR) in terms(["tests", following])
