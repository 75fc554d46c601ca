"""Tells what a sentence asks for from what it forbids, so that "use A, not B" is no repeat of "use B, not A"."""

import re
from typing import NamedTuple

from limbic_tui.text.clauses import COMPLAINT, Clause, clause, clauses

OVERLAP = 0.6  # share of a ban's terms that the other sentence must ask for, to contradict it
# What follows these words is the thing to avoid; in Japanese and Korean it is what stands before them.
_RATHER = r"not|no|instead of|rather than|e[nm] vez de|au lieu|statt|nicht|pas|не|вместо"
_AHEAD = re.compile(
    rf"(?i)[,，、:]|\b(?<!do )(?<!should )(?<!must )(?=(?:{_RATHER}|never|but|unless|until|without)\b)"
    r"|(?=而不是|不要|别用|別用)|(?<=ではなく)|(?<=じゃなく)|(?<=말고)|(?<=대신)"
)
_AGAINST = re.compile(rf"(?i)^\W*(?:(?:{_RATHER}) (?!use\b)|而不是)|(?:はなく|ゃなく|대신)$")
_WITH_NO = re.compile(r"(?i)\b(?:with no|without any)\b")
_CONDITION = re.compile(r"(?i)^\W*(?:unless|until|without|when|if|after|before)\b|\bforget\b")


class Stance(NamedTuple):
    wanted: frozenset[str]
    shunned: frozenset[str]


def stance(text: str) -> Stance:
    wanted: set[str] = set()
    shunned: set[str] = set()
    for part in (part for said in clauses(text) for part in _AHEAD.split(_plainly(said))):
        if not _CONDITION.search(part):
            read = clause(part)
            terms = {term for term in read.terms if term[0] != "#"}
            against = "never" in read.places or _AGAINST.search(part.strip()) or COMPLAINT.search(part)
            (shunned if against else wanted).update(terms)
    return Stance(frozenset(wanted - shunned), frozenset(shunned - wanted))


def _plainly(said: Clause) -> str:
    """A clause with "with no" spelled as a condition or as a ban.

    In a ban or a complaint, "with no tests" is a condition like "without tests", and forbids nothing.
    """
    return _WITH_NO.sub("without" if "forgot" in said.places else ", no", said.text)


def contrary(one: Stance, other: Stance) -> bool:
    """Whether one asks for what the other forbids."""
    return _defies(one, other) or _defies(other, one)


def opposite(one: Stance, other: Stance) -> bool:
    """Whether each asks for what the other forbids. A complaint names what it forbids, so one way is no proof."""
    return _defies(one, other) and _defies(other, one)


def _defies(asking: Stance, banning: Stance) -> bool:
    return bool(banning.shunned) and len(asking.wanted & banning.shunned) >= OVERLAP * len(banning.shunned)
