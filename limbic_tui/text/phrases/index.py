"""An inverted index of a person's phrases, so that none has to be compared with all the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from limbic_tui.text.phrases.prompts import Prompts
from limbic_tui.text.phrases.reading import Flags, Floats, Ints, Reading, edges, read, spans
from limbic_tui.text.phrases.weights import Weights, load, phrase_odds
from limbic_tui.text.terms import SORT_BITS, Sort, plain

PRIOR_PROMPTS = 60  # imagined prompts that share no term, so that a short history does not find every term common
USUAL_KEY, LEAST_KEY, KEY_POWER = 0.2, 0.03, 0.7  # how far a term's trained worth scales its rarity
SORT_WEIGHTS = {Sort.PAIR: 0.35, Sort.TOPIC: 0.7}  # they say again what their words say
PASSING = 0.4  # what is left of the weight of a term that only one conversation has
_NO_SUBJECTS = (Sort.PAIR, Sort.NUMBER, Sort.HALF_ENDING, Sort.ENDING)


class Vector(NamedTuple):
    """Terms by their numbers in the index. `length` also counts the terms that the index lacks."""

    terms: Ints
    values: Floats
    length: float


class Index:
    """Phrases and prompts are known by their places. A term's number is its place in `terms`."""

    def __init__(self, prompts: Prompts, reading: Reading | None = None, weights: Weights | None = None) -> None:
        self.prompts, self.weights = prompts, weights or load()
        self.reading = reading = reading or read([event.text for event in prompts.events])
        self.prompt = np.repeat(np.arange(len(reading.phrases)), reading.phrases)
        self.sentence = np.cumsum(reading.whole) - 1
        self.wish, self.chore = phrase_odds(reading, self.weights.wish), phrase_odds(reading, self.weights.chore)
        self.prompt_size = np.bincount(self.prompt, reading.size * reading.whole, len(reading.phrases))

        counted = _sorts(reading.terms) != Sort.MANNER
        phrase, found = np.repeat(np.arange(len(self.prompt)), reading.lengths)[counted], reading.terms[counted]
        order = np.sort(found << 31 | np.arange(len(found))) & ((1 << 31) - 1)  # far quicker than a stable argsort
        first = _changes(found[order])
        self.terms, number = found[order][first], np.cumsum(first) - 1
        self._own = np.empty_like(number)
        self._own[order] = number
        self._own_edges = edges(np.bincount(phrase, minlength=len(self.prompt)))
        self._holders, self._holder_edges = phrase[order], edges(np.bincount(number))
        once = first | _changes(self.prompt[self._holders])
        self._sayers = self.prompt[self._holders][once]
        self.said = np.bincount(number[once])  # in how many prompts
        self._sayer_edges = edges(self.said)
        meetings = np.sort(number[once] << 31 | prompts.conversation[self._sayers])
        self.spread = np.bincount(meetings[_changes(meetings)] >> 31)  # over how many conversations

        self.subject = ~np.isin(self.terms, plain()) & ~np.isin(_sorts(self.terms), _NO_SUBJECTS)
        self.weight = self._weigh(self.terms, self.said) * np.where(self.spread < 2, PASSING, 1)
        self.length = np.sqrt(self.sums(self.weight**2)) + 1e-9

    def text(self, phrase: int) -> str:
        event = self.prompts.events[int(self.prompt[phrase])]
        return event.text[self.reading.start[phrase] : self.reading.end[phrase]]

    def own(self, phrases: Ints) -> tuple[Ints, Ints]:
        """The terms of these phrases, end to end, and how many each has."""
        return self._own[spans(self._own_edges, phrases)], self._own_edges[phrases + 1] - self._own_edges[phrases]

    def sums(self, by_term: Floats) -> Floats:
        """For every phrase, over its terms."""
        sums: Floats = np.diff(np.concatenate(([0], np.cumsum(by_term[self._own])))[self._own_edges]).clip(0)
        return sums

    def vector(self, phrase: int) -> Vector:
        terms = self._own[self._own_edges[phrase] : self._own_edges[phrase + 1]]
        return Vector(terms, self.weight[terms], float(self.length[phrase]))

    def vector_of(self, found: Sequence[int]) -> Vector:
        """Of terms from a text that need not be in the index."""
        wanted = np.array(found, np.int64)
        wanted = wanted[_sorts(wanted) != Sort.MANNER]
        at = np.searchsorted(self.terms, wanted)
        known = at < len(self.terms)
        known[known] = self.terms[at[known]] == wanted[known]
        values = self.weight[at[known]]
        lacking = PASSING * self._weigh(wanted[~known], np.ones((~known).sum(), np.int64))
        return Vector(at[known], values, float(np.sqrt(values @ values + lacking @ lacking)) + 1e-9)

    def in_phrases(self, terms: Ints, values: Floats) -> Floats:
        """For every phrase, the sum of the values of those terms that it has."""
        return _summed(self._holders, self._holder_edges, terms, values, len(self.prompt))

    def in_prompts(self, terms: Ints, values: Floats) -> Floats:
        return _summed(self._sayers, self._sayer_edges, terms, values, len(self.prompt_size))

    def cosines(self, vector: Vector) -> Floats:
        """With every phrase."""
        return self.in_phrases(vector.terms, vector.values * self.weight[vector.terms]) / self.length / vector.length

    def best(self, scores: Floats, least: float) -> Ints:
        """The best phrase of each prompt that has one with at least this score, best first."""
        found = np.flatnonzero(scores >= least)
        found = found[np.argsort(-scores[found], kind="stable")]
        best: Ints = found[np.sort(np.unique(self.prompt[found], return_index=True)[1])]
        return best

    def _weigh(self, terms: Ints, said: Ints) -> Floats:
        weights = np.log((len(self.prompt_size) + PRIOR_PROMPTS) / (said + 1))
        for sort, share in SORT_WEIGHTS.items():
            weights[_sorts(terms) == sort] *= share
        weighed: Floats = weights * (self.weights.keys(terms).clip(LEAST_KEY, 1) / USUAL_KEY) ** KEY_POWER
        return weighed


def _sorts(terms: Ints) -> Ints:
    return terms & ((1 << SORT_BITS) - 1)


def _changes(values: Ints) -> Flags:
    changes: Flags = np.diff(values, prepend=-1) != 0
    return changes


def _summed(holders: Ints, bounds: Ints, terms: Ints, values: Floats, count: int) -> Floats:
    sums = np.zeros(count)
    for start, end, value in zip(bounds[terms].tolist(), bounds[terms + 1].tolist(), values.tolist(), strict=True):
        sums[holders[start:end]] += value
    return sums
