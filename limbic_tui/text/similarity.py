"""Says how alike two texts are by the terms that they share, each weighed by its rarity (TF-IDF)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

Vector = dict[str, float]

PRIOR_TEXTS = 200  # imagined texts that share no term, so that a history of two prompts does not find every term common


def rarity(having: int, texts: int) -> float:
    """The weight of a term that `having` of so many texts have."""
    return math.log((texts + PRIOR_TEXTS) / (1 + having))


def overlap(shared: int, one: int, other: int) -> float:
    """The cosine of two sets of terms that all weigh the same, from their sizes and the number that they share."""
    return shared / math.sqrt(one * other)


class Rarity:
    """Weighs terms by how few of a person's texts have them."""

    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        self._counts: Counter[str] = Counter()
        self._texts = 0
        for terms in texts:
            self.add(terms)

    def add(self, terms: Sequence[str]) -> None:
        self._counts.update(set(terms))
        self._texts += 1

    def weight(self, term: str) -> float:
        return rarity(self._counts[term], self._texts)

    def vector(self, terms: Sequence[str]) -> Vector:
        weights = {term: (1 + math.log(times)) * self.weight(term) for term, times in Counter(terms).items()}
        size = math.hypot(*weights.values()) or 1.0
        return {term: weight / size for term, weight in weights.items()}


def dot(one: Vector, other: Vector) -> float:
    if len(one) > len(other):
        one, other = other, one
    return sum(weight * other[term] for term, weight in one.items() if term in other)
