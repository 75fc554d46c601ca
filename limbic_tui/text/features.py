"""Reads from a text all that a search compares: its terms, words, spelling, topics and families."""

import re
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.text.catalogue import recognise
from limbic_tui.text.clauses import clauses
from limbic_tui.text.terms import words as words_of
from limbic_tui.text.tokens import DENSE, is_dense, runs

GRAM = 4  # letters; enough to join "migrate" with "migration", and a typing slip with its word
DENSE_GRAM = 2  # characters of a script without spaces
TELLING_DIGITS = 3  # a number this long, such as a port or a status, names a subject
TEXTS_REMEMBERED = 1 << 15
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
    pieces = runs(text)
    numbers = [run for run in pieces if run.isdigit() and len(run) >= TELLING_DIGITS]
    terms = [term for term in found if term[0] != "#"] + numbers
    words = [word for run in pieces for word in (run if is_dense(run) else [run])]
    grams = [gram for run in pieces for gram in _grams(run)]
    topics = [term[1:] for term in found if term[0] == "#"]
    return Features(tuple(terms), tuple(words), tuple(grams), tuple(topics), tuple(sorted(recognise(said))))


def general_terms(text: str) -> tuple[str, ...]:
    """Its terms without that day's numbers, and with each link as its kind, such as `pull` or `issues`."""
    return features(" ".join(word for word in words_of(text) if word != "http" and not word.isdigit())).terms


@lru_cache(TEXTS_REMEMBERED)
def _grams(run: str) -> tuple[str, ...]:
    size, padded = (DENSE_GRAM, run) if run[0] >= DENSE[0] else (GRAM, f" {run} ")
    return tuple(padded[at : at + size] for at in range(len(padded) - size + 1))
