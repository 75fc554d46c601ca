"""Finds the texts that are like a query, by its words, their spelling and their subjects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbic_tui.text.catalogue import recognise
from limbic_tui.text.clauses import DENSE, clauses, fold
from limbic_tui.text.similarity import PRIOR_TEXTS

Scores = NDArray[np.float32]
GRAM = 4  # letters; enough to join "migrate" with "migration", and a typing slip with its word
TEXTS_REMEMBERED = 1 << 15
_WORD = re.compile(rf"[{DENSE}]+|[^\W_{DENSE}]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Features(NamedTuple):
    terms: tuple[str, ...]  # the stems of the words that carry a subject
    words: tuple[str, ...]  # every word as it is, numbers and small words too
    grams: tuple[str, ...]
    topics: tuple[str, ...]  # of rules/words.yaml, which names them in many languages
    families: tuple[str, ...]  # of the catalogue


@lru_cache(TEXTS_REMEMBERED)
def features(text: str) -> Features:
    parts = " ".join(_HUMP.sub(" ", word) for word in text.split() if _HUMP.search(word))
    said = clauses(text)
    found = [term for clause in (*said, *clauses(parts)) for term in clause.terms]
    runs = _WORD.findall(fold(text))
    terms = [term for term in found if term[0] != "#"] + [run for run in runs if run.isdigit() and len(run) > 2]
    words = [word for run in runs for word in (run if run[0] >= DENSE[0] and re.match(f"[{DENSE}]", run) else [run])]
    grams = [gram for run in runs for gram in _grams(run)]
    topics = [term[1:] for term in found if term[0] == "#"]
    return Features(tuple(terms), tuple(words), tuple(grams), tuple(topics), tuple(sorted(recognise(said))))


@lru_cache(TEXTS_REMEMBERED)
def _grams(run: str) -> tuple[str, ...]:
    size, padded = (2, run) if run[0] >= DENSE[0] else (GRAM, f" {run} ")
    return tuple(padded[at : at + size] for at in range(len(padded) - size + 1))


class Postings:
    """TF-IDF vectors of one sort of feature, stored by feature, so that a query touches only what it shares."""

    def __init__(self, texts: Sequence[Iterable[str]]) -> None:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        own = [[numbers[feature] for feature in dict.fromkeys(text)] for text in texts]
        self._numbers, self._size = dict(numbers), len(texts)
        columns = np.fromiter((number for row in own for number in row), np.int32)
        rows = np.repeat(np.arange(len(own), dtype=np.int32), [len(row) for row in own])
        counts = np.bincount(columns, minlength=len(numbers))
        self._rarity = np.log((len(texts) + PRIOR_TEXTS) / (1 + counts))
        weights = self._rarity[columns]
        weights = weights / np.sqrt(np.bincount(rows, weights**2, len(own)))[rows]
        order = np.argsort(columns, kind="stable")
        self._rows, self._weights = rows[order], weights[order].astype(np.float32)
        self._starts = np.concatenate(([0], np.cumsum(counts)))

    def likeness(self, query: Iterable[str]) -> Scores:
        """The cosine with each text. A feature that no text has still counts toward the query's length."""
        scores, length = np.zeros(self._size, np.float32), 0.0
        for feature in Counter(query):
            number = self._numbers.get(feature)
            weight = np.log(self._size + PRIOR_TEXTS) if number is None else self._rarity[number]
            length += weight**2
            if number is not None:
                span = slice(self._starts[number], self._starts[number + 1])
                scores[self._rows[span]] += weight * self._weights[span]
        return scores / np.float32(np.sqrt(length) or 1)


class Index:
    def __init__(self, texts: Sequence[str]) -> None:
        self.features = [features(text) for text in texts]
        self._postings = [Postings([each[at] for each in self.features]) for at in range(len(Features._fields))]

    def likeness(self, query: Features) -> dict[str, Scores]:
        """For each field of `Features`, how like the query each text is, from 0 to 1."""
        return {
            name: postings.likeness(own)
            for name, postings, own in zip(query._fields, self._postings, query, strict=True)
        }
