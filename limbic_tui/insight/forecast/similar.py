"""Finds the earlier tasks that were worded most like a new one, and how they went beside the rest.

risks.json was fitted to exactly these words and weights, so using `text.similarity` here means fitting it again.
"""

import re

import numpy as np
from numpy.typing import NDArray

from limbic_tui.model.course import key_of
from limbic_tui.model.text import RECORD_LIMIT

Floats = NDArray[np.float64]
KEPT, SLOTS = 200, 2048  # the latest tasks, and the places that their words are hashed to
NEAREST = 5
PULL = 0.5  # the likeness of an imagined usual task, which keeps a faint likeness from counting
_WORD = re.compile(r"[a-z]{3,}|[^\x00-\x7f]{2}")


def _slots(text: str) -> list[int]:
    return sorted({key_of(word) % SLOTS for word in _WORD.findall(text[:RECORD_LIMIT].lower())})


class Similar:
    def __init__(self, measures: int) -> None:
        self._words = np.zeros((KEPT, SLOTS), dtype=np.float32)
        self._tasks_with = np.zeros(SLOTS, dtype=np.float32)
        self._measures = np.zeros((KEPT, measures))
        self._added = 0

    def add(self, text: str, measures: Floats) -> None:
        at = self._added % KEPT
        self._tasks_with -= self._words[at]
        self._words[at] = 0
        self._words[at, _slots(text)] = 1
        self._tasks_with += self._words[at]
        self._measures[at] = measures
        self._added += 1

    def shift(self, text: str) -> Floats:
        """For each measure, how far the likest tasks lay from the mean. A rare word counts for more."""
        size, slots = min(self._added, KEPT), _slots(text)
        if not size or not slots:
            return np.zeros(self._measures.shape[1])
        words, measures = self._words[:size], self._measures[:size]
        weights = np.log((size + 1) / (self._tasks_with + 0.5)) ** 2
        lengths = np.sqrt(np.einsum("ij,j->i", words, weights) * weights[slots].sum())
        likeness = words[:, slots] @ weights[slots] / np.maximum(lengths, 1e-9)
        likeness *= likeness >= np.sort(likeness)[-NEAREST:][0]
        shift: Floats = likeness @ (measures - measures.mean(axis=0)) / (likeness.sum() + PULL)
        return shift
