"""Tells whether two texts say the same. Each test is looser than the one before, and passes what that one passes.

- `same_instruction`: two wordings of one instruction. Rules that pass are twins.
- `near_copy`: the same but for a few words that one leaves out. Recall shows results that pass as one.
- `agree`: the same but for details that one leaves out. Memories that pass are merged.
- `share_subject`: about the same thing, whatever they say of it. A memory that passes could give a rule away.

`match.paraphrases` adds what the catalogue and a rule's evidence know, and `core.stated` searches a whole file.
"""

import re
from collections.abc import Hashable
from functools import lru_cache

from rapidfuzz.distance import Indel

from limbic_tui.core.demands import Demands
from limbic_tui.text.clauses import plain_terms
from limbic_tui.text.features import TEXTS_REMEMBERED, features
from limbic_tui.text.tokens import phrasing

COPY_SHARE = 0.75  # of their words that near copies have in common
SUBJECT_SHARE = 0.5  # of the shorter text's terms that the other must have
SUBJECT_TERMS = 2  # that must be shared, if the shorter text has so many
_NEGATION = re.compile(
    r"not?|never|cannot|dont|without|unless|except|avoid|stop|\w+n['’]t|[不别別没無无な않안]|не|nicht|pas"
)


@lru_cache(TEXTS_REMEMBERED)
def essence(text: str) -> Hashable:
    """A value that is equal for two wordings of one instruction."""
    return Demands(text).essence() or text


def same_instruction(one: str, other: str) -> bool:
    """Whether they ask for and forbid the same things in the same order, whatever their small words and endings."""
    return essence(one) == essence(other)


def near_copy(one: str, other: str) -> bool:
    """Whether they `agree`, and what one leaves out is a small part of the other."""
    alike = Indel.normalized_similarity(phrasing(one), phrasing(other)) >= COPY_SHARE
    return same_instruction(one, other) or (alike and agree(one, other))


def agree(one: str, other: str) -> bool:
    """Whether they differ only by details that one leaves out. A word that is swapped, moved or negated is a change."""
    if same_instruction(one, other):
        return True
    ours, theirs = phrasing(one), phrasing(other)
    gone: set[str] = set()
    added: set[str] = set()
    our_end = their_end = 0
    for block in Indel.opcodes(ours, theirs).as_matching_blocks():
        only_ours, only_theirs = ours[our_end : block.a], theirs[their_end : block.b]
        if only_ours and only_theirs:
            return False
        gone.update(only_ours)
        added.update(only_theirs)
        our_end, their_end = block.a + block.size, block.b + block.size
    return gone.isdisjoint(added) and not any(map(_NEGATION.fullmatch, gone | added))


def share_subject(one: str, other: str) -> bool:
    """Whether they have enough of their telling terms in common. An instruction shares a subject with its opposite."""
    ours, theirs = _subject(one), _subject(other)
    shared, shorter = len(ours & theirs), min(len(ours), len(theirs))
    enough = shared > 0 and shared >= max(SUBJECT_SHARE * shorter, min(SUBJECT_TERMS, shorter))
    return enough or same_instruction(one, other)


@lru_cache(TEXTS_REMEMBERED)
def _subject(text: str) -> frozenset[str]:
    return frozenset(features(text).terms) - plain_terms()
