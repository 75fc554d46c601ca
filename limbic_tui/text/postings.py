"""Compares one query with many texts at once, with the weights of `similarity`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from limbic_tui.text.similarity import rarity

Scores = NDArray[np.float32]


class Postings:
    """TF-IDF vectors of one sort of feature, stored by feature, so that a query touches only what it shares."""

    def __init__(self, texts: Sequence[Iterable[str]]) -> None:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        own = [[numbers[feature] for feature in dict.fromkeys(text)] for text in texts]
        self._numbers, self._size = dict(numbers), len(texts)
        columns = np.fromiter((number for row in own for number in row), np.int32)
        rows = np.repeat(np.arange(len(own), dtype=np.int32), [len(row) for row in own])
        counts = np.bincount(columns, minlength=len(numbers))
        self._rarity = np.array([rarity(count, len(texts)) for count in counts.tolist()])
        weights = self._rarity[columns]
        weights = weights / np.sqrt(np.bincount(rows, weights**2, len(own)))[rows]
        order = np.argsort(columns, kind="stable")
        self._rows, self._weights = rows[order], weights[order].astype(np.float32)
        self._starts = np.concatenate(([0], np.cumsum(counts)))

    def likeness(self, query: Iterable[str]) -> Scores:
        """The cosine with each text. A feature that no text has still counts toward the query's length."""
        scores, length = np.zeros(self._size, np.float32), 0.0
        for feature in dict.fromkeys(query):
            number = self._numbers.get(feature)
            weight = rarity(0, self._size) if number is None else self._rarity[number]
            length += weight**2
            if number is not None:
                span = slice(self._starts[number], self._starts[number + 1])
                scores[self._rows[span]] += weight * self._weights[span]
        return scores / np.float32(np.sqrt(length) or 1)
