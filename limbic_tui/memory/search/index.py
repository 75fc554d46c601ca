"""Finds the texts that are like a query, by its words, their spelling and their subjects."""

from collections.abc import Sequence

import numpy as np

from limbic_tui.text.features import Features, features
from limbic_tui.text.postings import Postings, Scores


class Index:
    def __init__(self, texts: Sequence[str]) -> None:
        self.features = [features(text) for text in texts]
        self._postings = [Postings([getattr(each, name) for each in self.features]) for name in Features._fields]

    def worded_like(self, at: int, least: float) -> list[int]:
        """The places of the texts whose words are at least so like those of the text at this place."""
        postings = self._postings[Features._fields.index("words")]
        return list(map(int, np.flatnonzero(postings.likeness(self.features[at].words) >= least)))

    def likeness(self, query: Features) -> dict[str, Scores]:
        """For each field of `Features`, how like the query each text is, from 0 to 1."""
        return {
            name: postings.likeness(own)
            for name, postings, own in zip(query._fields, self._postings, query, strict=True)
        }
