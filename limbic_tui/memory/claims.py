"""Tells when a later statement contradicts an earlier one: "the queue is Redis", and then "the queue is SQS"."""

import re
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.detect.prose import sentences
from limbic_tui.detect.salience import names_in
from limbic_tui.memory.index import TEXTS_REMEMBERED, features
from limbic_tui.propose.stance import Stance, opposite, stance

_VALUE, _ROLE = r"(?P<value>[^\s,;]+)", r"(?P<subject>[\w -]{2,40}?)(?=[,.;:!]| because| since| instead| now| so|$)"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?:switch|mov|migrat|chang)\w* (?P<subject>[\w -]{{2,40}}?) (?:from \S+ )?to {_VALUE}",
        rf"\b(?:us(?:e|es|ing)|with|chosen?|to|on) (?:the )?{_VALUE} "
        rf"(?:(?:instead of|rather than) \S+ )?(?:for|as) {_ROLE}",
        r"(?:^|: | that )(?P<subject>[\w -]{2,40}?) (?:is|are|uses?|runs?|lives?|listens?|will be|deploys?)"
        rf"(?: (?:now|stored|hosted|deployed|backed|in|on|at|to|by|an?|the|port|version))* {_VALUE}",
        r"^(?P<subject>\w{2,12}?)(?:改用|使用|是|用|は) ?(?P<value>[!-~]+)",
    )
)
_DROPPED = re.compile(
    r"(?i)(?:instead of|rather than|no longer us\w+|(?:switch|mov|migrat)\w+ (?:\w+ ){0,3}from) (\S+)"
)
_NO_SUBJECT = frozenset(features("decided decision let note remember now").terms)


class Claims(NamedTuple):
    values: dict[frozenset[str], str]  # by the terms of a subject, the name or number that it is said to be
    dropped: frozenset[str]  # names that it says are given up
    names: frozenset[str]
    stance: Stance


@lru_cache(TEXTS_REMEMBERED)
def claims(text: str) -> Claims:
    """Only a name or a number is a value: "the queue is slow" and "the queue is Redis" can both be true."""
    names = {_bare(name) for name in (*names_in(text), *re.findall(r"\b\d[\d.]*", text))}
    values: dict[frozenset[str], str] = {}
    for found in filter(None, (form.search(sentence) for sentence in sentences(text) for form in _FORMS)):
        subject = frozenset(features(found["subject"]).terms) - _NO_SUBJECT
        chosen = found.re in _FORMS[:2] or not text.isascii()  # what is used for a job is a name, however it is spelled
        if subject and (_bare(found["value"]) in names or (chosen and features(found["value"]).terms)):
            values.setdefault(subject, _bare(found["value"]))
    dropped = frozenset(map(_bare, _DROPPED.findall(text)))
    return Claims(values, dropped, frozenset(names | set(values.values())) - dropped, stance(text))


def contradicts(earlier: str, later: str) -> bool:
    old, new = claims(earlier), claims(later)
    differing = (
        subject for subject, value in old.values.items() if not new.values.get(subject, value).startswith(value)
    )
    if any(old.values[subject] not in new.names or old.values[subject] in new.stance.shunned for subject in differing):
        return True
    return not new.dropped.isdisjoint(old.values.values()) or opposite(old.stance, new.stance)


def _bare(word: str) -> str:
    return word.strip("`\"'().,;:!。").lower()
