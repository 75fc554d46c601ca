"""Measures how far a stretch of one prompt says what the other prompts of its group say too."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from limbic_tui.text.parts import parts
from limbic_tui.text.phrases.index import PASSING, Index
from limbic_tui.text.terms import Sort, names, sort_of, terms, words

COMMON = 0.25  # the share of the other conversations from which a term is wholly the group's
PLAIN = 0.4  # what is left of the weight of a term that names no subject
SHARE_POWER = 1.5  # a term that all the others have is worth about three that half of them have
NAME_BONUS = 2.5  # what a name that all the others have adds to a stretch
PRIVATE_NAME = 0.5  # what is left of a stretch for each name that none of the others has
LONE_WORD = 0.7  # and for each word that no other prompt of the history has, which is often a slip of the finger
USUAL_NUMBER = 0.4  # the share of the others that must have a number, since small ones meet by chance
_ORDINARY = re.compile(r"(?:re|pre|non|co|sub)-[a-z]+|e\.g|i\.e")  # words that only look like names


class Support(NamedTuple):
    """How the other conversations bear out a stretch."""

    coverage: float  # the weight of the shared terms that it has
    purity: float  # the share of its weight that is the group's
    weakest: float  # the least purity of any of its parts
    named: float  # the share of the others that have its most usual name
    private: int  # how many of its names none of the others has
    lone: int  # how many of its words are in no other prompt of the history

    @property
    def worth(self) -> float:
        """As the group's sentence."""
        shared = self.coverage * self.purity * math.sqrt(self.weakest) * (1 + NAME_BONUS * math.sqrt(self.named))
        return shared * PRIVATE_NAME**self.private * LONE_WORD**self.lone


class Shared:
    """What the prompts of a group have in common. A prompt's own conversation is no witness for it."""

    def __init__(self, index: Index, phrases: Sequence[int]) -> None:
        own = index.prompt[phrases]
        self.texts = [index.prompts.events[at].text for at in own.tolist()]
        held: dict[int, set[int | str]] = {}
        for conversation, text in zip(index.prompts.conversation[own].tolist(), self.texts, strict=True):
            held.setdefault(conversation, set()).update(_terms_of(text), names(text))
        self._has_witnesses = len(held) > 1
        self._others = max(len(held) - 1, 1)
        self._holders = Counter(each for found in held.values() for each in found)
        single = [t for t in self._holders if isinstance(t, int) and sort_of(t) not in (Sort.MANNER, Sort.PAIR)]
        vector = index.vector_of(single)
        values = vector.values / np.where(index.spread[vector.terms] < 2, PASSING, 1)
        values *= np.where(index.subject[vector.terms], 1, PLAIN)
        self._weight = dict(zip(index.terms[vector.terms].tolist(), values.tolist(), strict=True))
        lone = vector.terms[(index.said[vector.terms] < 2) & index.subject[vector.terms]]
        self._lone = {each for each in index.terms[lone].tolist() if sort_of(each) in (Sort.WORD, Sort.LONG_WORD)}
        self._purities: dict[str, float] = {}

    def share(self, each: int | str) -> float:
        """Of the other conversations, that have a term or a name."""
        return max(self._holders[each] - self._has_witnesses, 0) / self._others

    def names_from(self, least: float) -> set[str]:
        """The names, other than numbers, that at least this share of the others have."""
        named = (each for each in self._holders if isinstance(each, str) and not _is_number(each))
        return {name for name in named if self._has_witnesses and self.share(name) >= least}

    def support(self, text: str) -> Support:
        found = self._terms(text)
        coverage = sum(self._weight[each] * self.share(each) ** SHARE_POWER for each in found)
        weakest = min((self.purity(text[part.start : part.end]) for part in parts(text)), default=0.0)
        named = (name for name in names(text) if self._has_witnesses and not _ORDINARY.fullmatch(name))
        shares = [self._name_share(name) for name in named]
        lone = len(self._lone.intersection(found))
        return Support(coverage, self.purity(text), weakest, max(shares, default=0.0), shares.count(0), lone)

    def purity(self, text: str) -> float:
        """The share of its weight that is the group's."""
        if text not in self._purities:
            found = self._terms(text)
            shared = sum(self._weight[each] * min(self.share(each) / COMMON, 1) for each in found)
            self._purities[text] = shared / sum(self._weight[each] for each in found) if found else 1.0
        return self._purities[text]

    def _terms(self, text: str) -> list[int]:
        return [each for each in _terms_of(text) if each in self._weight]

    def _name_share(self, name: str) -> float:
        """Others may spell it more loosely: without its backticks, or as "readme" for "README.md"."""
        if _is_number(name):
            return self.share(name) if self.share(name) >= USUAL_NUMBER else 0.0
        stem = name.rpartition("/")[2].rsplit(".", 1)[0] if " " not in name else name
        own = [each for each in self._terms(stem) if sort_of(each) != Sort.TOPIC]
        return max(self.share(name), min(map(self.share, own), default=0.0))


@lru_cache(maxsize=5_000)
def _terms_of(text: str) -> list[int]:
    return terms(words(text))


def _is_number(name: str) -> bool:
    return name.lstrip("#")[:1].isdigit()
