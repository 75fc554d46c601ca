"""Reads texts as phrases: each sentence, and each part of a sentence that has several."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbic_tui.text.parts import parts
from limbic_tui.text.terms import Sort, size, term, terms, words

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
# For a column with a row for each term of each phrase, which a long history has millions of.
Packed = NDArray[np.uint32]

FEWEST_WORDS = 2  # of a part that is a phrase of its own
BLOCK = 20_000  # runs that are summed at a time, which bounds memory
_SIZES = [term(f"size {step}", Sort.MANNER) for step in range(12)]
_QUESTION = term("?", Sort.MANNER)


# `text[start:end]`, its size in words, whether it is a sentence, and its terms. A sentence comes before its parts.
_Phrase = tuple[int, int, float, bool, list[int]]


class Reading(NamedTuple):
    """The phrases of many texts, as columns. `phrases` counts those of each text, and `lengths` the terms of each."""

    phrases: Ints
    start: Ints
    end: Ints
    size: Floats
    whole: Flags
    lengths: Ints
    terms: Packed

    def of(self, texts: Ints) -> "Reading":
        """Only these texts, in this order. The terms of neighbouring texts are copied in one piece."""
        bounds = edges(self.phrases)
        kept, term_bounds = spans(bounds, texts), edges(self.lengths)[bounds]
        stretches = np.split(texts, np.flatnonzero(np.diff(texts) != 1) + 1) if len(texts) else []
        own = np.concatenate(
            [self.terms[:0], *(self.terms[term_bounds[s[0]] : term_bounds[s[-1] + 1]] for s in stretches)]
        )
        start, end, lengths = self.start[kept], self.end[kept], self.lengths[kept]
        return Reading(self.phrases[texts], start, end, self.size[kept], self.whole[kept], lengths, own)

    def joined(self, other: "Reading") -> "Reading":
        return Reading._make(np.append(getattr(self, column), getattr(other, column)) for column in self._fields)


def read(texts: Sequence[str]) -> Reading:
    counts, rows, found = [], array("d"), array("I")
    for text in texts:
        own = list(_phrases(text))
        counts.append(len(own))
        for start, end, words_in, whole, said in own:
            shape = _shape(words_in, text[end - 1])
            rows.extend((start, end, words_in, whole, len(said) + len(shape)))
            found.extend(said + shape)
    table = np.array(rows, np.float64).reshape(-1, 5).T
    starts, ends, _, wholes, lengths = table.astype(np.int64)
    packed = np.frombuffer(found, np.uint32)
    return Reading(np.array(counts, np.int64), starts, ends, table[2].copy(), wholes > 0, lengths, packed)


def edges(counts: Ints) -> Ints:
    """Where each of some runs starts if they are laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(counts)))


def spans(bounds: Ints, runs: Ints) -> Ints:
    """All the places in these runs, given the `edges` of every run."""
    counts = bounds[runs + 1] - bounds[runs]
    places: Ints = np.arange(counts.sum()) + np.repeat(bounds[runs + 1] - np.cumsum(counts), counts)
    return places


def run_sums(values_of: Callable[[Packed], Floats], column: Packed, bounds: Ints) -> Floats:
    """The sum of the values in each run of a column, given the `edges` of the runs. No run may be empty."""
    sums = np.empty(len(bounds) - 1)
    for first in range(0, len(sums), BLOCK):
        block = bounds[first : first + BLOCK + 1]
        sums[first : first + BLOCK] = np.add.reduceat(values_of(column[block[0] : block[-1]]), block[:-1] - block[0])
    return sums


def _phrases(text: str) -> Iterator[_Phrase]:
    for _, sentence in groupby(parts(text), attrgetter("sentence")):
        own = [
            (start, end, size(said), [term(f"^{said[0][:6]}", Sort.MANNER), *terms(said)])
            for _, start, end in sentence
            if (said := words(text[start:end]))
        ]
        if len(own) == 1:
            start, end, words_in, found = own[0]
            yield start, end, words_in, True, found
        elif own:
            starts, ends, sizes, founds = zip(*own, strict=True)
            yield starts[0], ends[-1], sum(sizes), True, list(dict.fromkeys(chain(*founds)))
            yield from ((start, end, n, False, found) for start, end, n, found in own if n >= FEWEST_WORDS)


def _shape(words_in: float, last: str) -> list[int]:
    """The terms for a phrase's length and for a question mark."""
    length = _SIZES[min(int(2 * math.log2(words_in + 1)), len(_SIZES) - 1)]
    return [length, _QUESTION] if last in "?？" else [length]
