"""Reads texts as phrases: each sentence, and each part of a sentence that has several."""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbic_tui.text.parts import parts
from limbic_tui.text.terms import Sort, size, term, terms, words

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

FEWEST_WORDS = 2  # of a part that is a phrase of its own
_SIZES = [term(f"size {step}", Sort.MANNER) for step in range(12)]
_QUESTION = term("?", Sort.MANNER)


class Phrase(NamedTuple):
    """`text[start:end]`. `size` is in words, and `whole` marks a sentence, which comes before its parts."""

    start: int
    end: int
    size: float
    whole: bool
    terms: list[int]


class Reading(NamedTuple):
    """The phrases of many texts, as columns. `phrases` counts those of each text, and `lengths` the terms of each."""

    phrases: Ints
    start: Ints
    end: Ints
    size: Floats
    whole: Flags
    lengths: Ints
    terms: Ints

    def of(self, texts: Ints) -> "Reading":
        """Only these texts, in this order."""
        kept = spans(edges(self.phrases), texts)
        own = self.terms[spans(edges(self.lengths), kept)]
        start, end, lengths = self.start[kept], self.end[kept], self.lengths[kept]
        return Reading(self.phrases[texts], start, end, self.size[kept], self.whole[kept], lengths, own)

    def joined(self, other: "Reading") -> "Reading":
        return Reading._make(map(np.concatenate, zip(self, other, strict=True)))


def phrases(text: str) -> Iterator[Phrase]:
    for _, sentence in groupby(parts(text), attrgetter("sentence")):
        own = [(part, said) for part in sentence if (said := words(text[part.start : part.end]))]
        read = [_phrase(part.start, part.end, said) for part, said in own]
        if len(read) > 1:
            found = list(dict.fromkeys(each for phrase in read for each in phrase.terms))
            yield _shaped(text, Phrase(read[0].start, read[-1].end, sum(each.size for each in read), True, found))
            yield from (_shaped(text, each._replace(whole=False)) for each in read if each.size >= FEWEST_WORDS)
        elif read:
            yield _shaped(text, read[0])


def read(texts: Sequence[str]) -> Reading:
    counts, found = [], array("q")
    rows: list[tuple[int, int, float, bool, int]] = []
    for text in texts:
        before = len(rows)
        for phrase in phrases(text):
            rows.append((phrase.start, phrase.end, phrase.size, phrase.whole, len(phrase.terms)))
            found.extend(phrase.terms)
        counts.append(len(rows) - before)
    table = np.array(rows, np.float64).reshape(-1, 5).T
    (start, end, _, whole, lengths), sizes = table.astype(np.int64), table[2]
    return Reading(np.array(counts, np.int64), start, end, sizes, whole > 0, lengths, np.array(found, np.int64))


def edges(counts: Ints) -> Ints:
    """Where each of some runs starts if they are laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(counts)))


def spans(bounds: Ints, runs: Ints) -> Ints:
    """All the places in these runs, given the `edges` of every run."""
    counts = bounds[runs + 1] - bounds[runs]
    places: Ints = np.arange(counts.sum()) + np.repeat(bounds[runs + 1] - np.cumsum(counts), counts)
    return places


def _phrase(start: int, end: int, said: list[str]) -> Phrase:
    return Phrase(start, end, size(said), True, [term(f"^{said[0][:6]}", Sort.MANNER), *terms(said)])


def _shaped(text: str, phrase: Phrase) -> Phrase:
    """With terms for its length and for a question mark."""
    shape = [_SIZES[min(int(2 * math.log2(phrase.size + 1)), len(_SIZES) - 1)]]
    if text[phrase.end - 1] in "?？":
        shape.append(_QUESTION)
    return phrase._replace(terms=phrase.terms + shape)
