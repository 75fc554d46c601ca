"""An inverted index of a person's phrases, so that none has to be compared with all the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbic_tui.text.phrases.prompts import Prompts
from limbic_tui.text.phrases.reading import Flags, Floats, Ints, Packed, Reading, edges, read, run_sums, spans
from limbic_tui.text.phrases.weights import Weights, load, phrase_odds
from limbic_tui.text.terms import SORT_BITS, Sort, plain, terms, words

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

        self.terms, self._own, self._own_edges = _numbered(reading)
        self._holders, self._holder_edges = _by_term(self._own, self._own_edges, np.arange(len(self.prompt)))
        self._sayers, self._sayer_edges = _by_term(self._own, self._own_edges, self.prompt)
        self.said = np.diff(self._sayer_edges)  # in how many prompts
        meetings = _by_term(self._own, self._own_edges, prompts.conversation[self.prompt])[1]
        self.spread = np.diff(meetings)  # over how many conversations

        self.subject = ~np.isin(self.terms, plain()) & ~np.isin(_sorts(self.terms), _NO_SUBJECTS)
        self.weight = self._weigh(self.terms, self.said) * np.where(self.spread < 2, PASSING, 1)
        self.length = np.sqrt(self.sums(self.weight**2)) + 1e-9

    def text(self, phrase: int) -> str:
        event = self.prompts.events[int(self.prompt[phrase])]
        return event.text[self.reading.start[phrase] : self.reading.end[phrase]]

    def own(self, phrases: Ints) -> tuple[Ints, Ints]:
        """The terms of these phrases, end to end, and how many each has."""
        terms = self._own[spans(self._own_edges, phrases)].astype(np.int64)
        return terms, self._own_edges[phrases + 1] - self._own_edges[phrases]

    def sums(self, by_term: Floats) -> Floats:
        """For every phrase, over its terms."""
        return run_sums(by_term.take, self._own, self._own_edges)

    def vector(self, phrase: int) -> Vector:
        terms = self._own[self._own_edges[phrase] : self._own_edges[phrase + 1]].astype(np.int64)
        return Vector(terms, self.weight[terms], float(self.length[phrase]))

    def vector_of_sentence(self, sentence: str) -> Vector:
        return self.vector_of(terms(words(sentence)))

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


def _numbered(reading: Reading) -> tuple[Ints, Packed, Ints]:
    """The terms but for those of manner, in order; the numbers of each phrase's own, end to end; and their edges."""
    counted = reading.terms.astype(np.uint8) & ((1 << SORT_BITS) - 1) != Sort.MANNER
    found = reading.terms[counted]
    pairs = _sorted_pairs(found, np.arange(len(found), dtype=np.uint32))
    first = _changes(pairs["key"])
    found[pairs["value"]] = np.cumsum(first, dtype=np.uint32) - 1
    lengths = run_sums(lambda flags: flags.astype(np.float64), counted.view(np.uint8), edges(reading.lengths))
    return pairs["key"][first].astype(np.int64), found, edges(lengths.astype(np.int64))


def _by_term(own: Packed, own_edges: Ints, of_phrase: Ints) -> tuple[Packed, Ints]:
    """For each term, the distinct values that its phrases have in `of_phrase`, end to end; and their edges."""
    pairs = _sorted_pairs(own, np.repeat(of_phrase.astype(np.uint32), np.diff(own_edges)))
    distinct = _changes(pairs.view("<u8"))
    starts = np.flatnonzero(_changes(pairs["key"][distinct]))
    return pairs["value"][distinct], np.append(starts, distinct.sum())


def _sorted_pairs(keys: Packed, values: Packed) -> NDArray[np.void]:
    """Sorting each pair as one number is far quicker than a stable argsort, and needs no second array."""
    pairs = np.empty(len(keys), [("value", "<u4"), ("key", "<u4")])
    pairs["key"], pairs["value"] = keys, values
    pairs.view("<u8").sort()
    return pairs


def _changes(values: NDArray[np.unsignedinteger]) -> Flags:
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _summed(holders: Packed, bounds: Ints, terms: Ints, values: Floats, count: int) -> Floats:
    sums = np.zeros(count)
    for start, end, value in zip(bounds[terms].tolist(), bounds[terms + 1].tolist(), values.tolist(), strict=True):
        sums[holders[start:end].astype(np.intp)] += value
    return sums
