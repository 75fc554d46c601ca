"""Finds the texts that are like a query, by its words, their spelling and their subjects."""

from collections.abc import Sequence

from limbic_tui.text.features import Features, features
from limbic_tui.text.postings import Postings, Scores


class Index:
    def __init__(self, texts: Sequence[str]) -> None:
        self.features = [features(text) for text in texts]
        self._postings = [Postings([getattr(each, name) for each in self.features]) for name in Features._fields]

    def likeness(self, query: Features) -> dict[str, Scores]:
        """For each field of `Features`, how like the query each text is, from 0 to 1."""
        return {
            name: postings.likeness(own)
            for name, postings, own in zip(query._fields, self._postings, query, strict=True)
        }
