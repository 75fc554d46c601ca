"""Finds the earlier tasks that were worded most like a new one, and how they went beside the rest.

risks.json is fitted to what this gives. After a change, fit it again with `python -m benchmarks.insight --write`.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from limbic_tui.model.text import RECORD_LIMIT
from limbic_tui.text.similarity import Rarity, Vector, dot
from limbic_tui.text.tokens import phrasing

Floats = NDArray[np.float64]
KEPT = 200  # the latest tasks
NEAREST = 5
PULL = 0.5  # the likeness of an imagined usual task, which keeps a faint likeness from counting


class Similar:
    """A task's words keep the weights that they had when it was added."""

    def __init__(self, measures: int) -> None:
        self._rarity = Rarity(())
        self._wordings: deque[Vector] = deque(maxlen=KEPT)
        self._measures = np.zeros((0, measures))  # a row for each wording

    def add(self, text: str, measures: Floats) -> None:
        terms = phrasing(text[:RECORD_LIMIT])
        self._rarity.add(terms)
        self._wordings.append(self._rarity.vector(terms))
        self._measures = np.vstack([self._measures, measures])[-KEPT:]

    def shift(self, text: str) -> Floats:
        """For each measure, how far the most similar tasks lay from the mean. A rare word counts for more."""
        if not self._wordings:
            return np.zeros(self._measures.shape[1])
        wording = self._rarity.vector(phrasing(text[:RECORD_LIMIT]))
        likeness = np.array([dot(wording, earlier) for earlier in self._wordings], dtype=float)
        likeness[likeness < np.sort(likeness)[-NEAREST:].min()] = 0
        shift: Floats = likeness @ (self._measures - self._measures.mean(axis=0)) / (likeness.sum() + PULL)
        return shift
