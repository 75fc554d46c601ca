"""Says how alike two texts are by the terms that they share, and finds the groups of alike ones in linear time."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

Vector = dict[str, float]

PRIOR_TEXTS = 200  # imagined texts that share no term, so that a history of two prompts does not find every term common
MOST_TERMS = 24  # of one text; the lightest of a long one change no comparison
KEY_TERMS = 8  # the heaviest terms of a text, under which it is looked up
LOOK_BACK = 25  # earlier texts tried for each of those terms, which keeps the work linear
NEIGHBOURS = 6  # links kept for each text


class Rarity:
    """Weighs terms by how few of a person's texts have them."""

    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        self._counts: Counter[str] = Counter()
        self._texts = PRIOR_TEXTS
        for terms in texts:
            self._counts.update(set(terms))
            self._texts += 1

    def weight(self, term: str) -> float:
        return math.log(self._texts / (1 + self._counts[term]))

    def vector(self, terms: Sequence[str]) -> Vector:
        weights = {term: (1 + math.log(times)) * self.weight(term) for term, times in Counter(terms).items()}
        if len(weights) > MOST_TERMS:  # a term that nobody else has can match nothing, so it goes first
            kept = heapq.nlargest(MOST_TERMS, weights, key=lambda term: (self._counts[term] > 1, weights[term]))
        else:
            kept = list(weights)
        size = math.hypot(*weights.values()) or 1.0
        return {term: weights[term] / size for term in kept}


def dot(one: Vector, other: Vector) -> float:
    if len(one) > len(other):
        one, other = other, one
    return sum(weight * other[term] for term, weight in one.items() if term in other)


def total(vectors: Iterable[Vector]) -> Vector:
    summed: Vector = {}
    for vector in vectors:
        _add(summed, vector)
    return summed


def cohesion(vectors: Sequence[Vector]) -> float:
    """The mean likeness of all pairs."""
    summed, count = total(vectors), len(vectors)
    return (dot(summed, summed) - sum(dot(v, v) for v in vectors)) / (count * (count - 1)) if count > 1 else 0.0


def groups(vectors: Sequence[Vector], least: float) -> list[list[int]]:
    """Average-link groups of two or more, as positions. Only the links between near neighbours are tried."""
    home = list(range(len(vectors)))
    members: dict[int, list[int]] = {}
    sums: dict[int, Vector] = {}
    for _, one, other in sorted(_links(vectors, least), reverse=True):
        small, big = sorted((home[one], home[other]), key=lambda at: len(members.get(at, ())))
        if small == big:
            continue
        moving, staying = members.get(small, [small]), members.get(big, [big])
        light, heavy = sums.get(small, vectors[small]), sums.get(big, vectors[big])
        if dot(light, heavy) < least * len(moving) * len(staying):
            continue
        if big not in sums:
            members[big], sums[big] = staying, dict(heavy)
        members[big] += moving
        _add(sums[big], light)
        members.pop(small, None)
        sums.pop(small, None)
        for at in moving:
            home[at] = big
    return sorted(sorted(group) for group in members.values())


def _links(vectors: Sequence[Vector], least: float) -> Iterator[tuple[float, int, int]]:
    having = Counter(term for vector in vectors for term in vector)
    earlier: dict[str, list[int]] = defaultdict(list)
    for at, vector in enumerate(vectors):
        rough: dict[int, float] = defaultdict(float)
        for term in heapq.nlargest(KEY_TERMS, (t for t in vector if having[t] > 1), key=vector.__getitem__):
            for other in earlier[term][-LOOK_BACK:]:
                rough[other] += vector[term] * vectors[other][term]
            earlier[term].append(at)
        for other in heapq.nlargest(NEIGHBOURS, rough, key=rough.__getitem__):
            if (likeness := dot(vector, vectors[other])) >= least:
                yield likeness, other, at


def _add(summed: Vector, vector: Vector) -> None:
    for term, weight in vector.items():
        summed[term] = summed.get(term, 0.0) + weight
