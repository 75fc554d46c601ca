"""Tells when a later statement contradicts an earlier one: "the queue is Redis", and then "the queue is SQS"."""

import re
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.detect.salience import names_in
from limbic_tui.text.features import TEXTS_REMEMBERED, features
from limbic_tui.text.prose import sentences
from limbic_tui.text.stance import Stance, contrary, opposite, stance
from limbic_tui.text.tokens import phrasing

_VALUE, _ROLE = r"(?P<value>[^\s,;]+)", r"(?P<subject>[\w -]{2,40}?)(?=[,.;:!]| because| since| instead| now| so|$)"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?:switch|mov|migrat|chang)\w* (?P<subject>[\w -]{{2,40}}?) (?:from \S+ )?to {_VALUE}",
        rf"\b(?:us(?:e|es|ing)|with|chosen?|to|on) (?:the )?{_VALUE} "
        rf"(?:(?:instead of|rather than) \S+ )?(?:for|as) {_ROLE}",
        r"(?:^|: | that )(?P<subject>[\w -]{2,40}?) (?P<verb>is|are|uses?|runs?|lives?|listens?|will be|deploys?)"
        rf"(?: (?:now|stored|hosted|deployed|backed|in|on|at|to|by|an?|the|port|version))* {_VALUE}",
        r"^(?P<subject>\w{2,12}?)(?:改用|使用|是|用|は) ?(?P<value>[!-~]+)",
    )
)
_PASSED_OVER = re.compile(r"(?i)(?:instead of|rather than) (\S+)")
_LEFT = re.compile(
    r"(?i)(?:no longer (?:us\w+|\w+ (?:to|on))|(?:switch|mov|migrat)\w+ (?:\w+ ){0,3}(?:from|off)) (\S+)"
)
# A queue uses one thing. These use many.
_WHOLE = re.compile(
    r"(?i)\b(?:(?:front|back)-?end|app\w*|project|repo\w*|code\w*|api|ui|serv\w+|client|\w*site|team)s?$"
)
_HABIT = re.compile(r"(?i)\b(always|never) (\w+)")
_REASON = re.compile(r"(?i)\b(?:because|since|so that)\b")
_ORDERING = frozenset("before after then over than instead not from to into above below".split())  # noqa: SIM905
_NO_SUBJECT = frozenset(features("decided decision let note remember now").terms)


class Claims(NamedTuple):
    values: dict[frozenset[str], str]  # by the terms of a subject, the name or number that it is said to be
    dropped: frozenset[str]  # names that it says are given up or passed over
    left: frozenset[str]  # those of them that were in use
    names: frozenset[str]
    stance: Stance
    habits: dict[str, str]  # by verb: always or never
    wording: tuple[str, ...]  # up to its reason


@lru_cache(TEXTS_REMEMBERED)
def claims(text: str) -> Claims:
    """Reads what a statement claims.

    Only a name or a number is a value: "the queue is slow" and "the queue is Redis" can both be true.
    """
    names = {_bare(name) for name in (*names_in(text), *re.findall(r"\b\d[\d.]*", text))}
    values: dict[frozenset[str], str] = {}
    for found in filter(None, (form.search(sentence) for sentence in sentences(text) for form in _FORMS)):
        subject = frozenset(features(found["subject"]).terms) - _NO_SUBJECT
        chosen = found.re in _FORMS[:2] or not text.isascii()  # what is used for a job is a name, however it is spelled
        several = found.groupdict().get("verb", "").startswith("use") and _WHOLE.search(found["subject"])
        if subject and not several and (_bare(found["value"]) in names or (chosen and features(found["value"]).terms)):
            values.setdefault(subject, _bare(found["value"]))
    left = frozenset(map(_bare, _LEFT.findall(text)))
    dropped, habits = left | set(map(_bare, _PASSED_OVER.findall(text))), _HABIT.findall(text.lower())
    kept, wording = frozenset(names | set(values.values())) - dropped, phrasing(_REASON.split(text)[0])
    return Claims(values, dropped, left, kept, stance(text), {verb: how for how, verb in habits}, wording)


def contradicts(earlier: str, later: str) -> bool:
    old, new = claims(earlier), claims(later)
    differing = (
        subject for subject, value in old.values.items() if not new.values.get(subject, value).startswith(value)
    )
    if any(old.values[subject] not in new.names or old.values[subject] in new.stance.shunned for subject in differing):
        return True
    reversed_habit = any(new.habits.get(verb, how) != how for verb, how in old.habits.items())
    opposed = contrary(old.stance, new.stance) if reversed_habit else opposite(old.stance, new.stance)
    return opposed or _given_up(old, new) or _altered(old.wording, new.wording)


def _given_up(old: Claims, new: Claims) -> bool:
    """Whether the new statement drops what the old one uses.

    To move the queue off Redis says nothing against the cache being Redis.
    """
    for name in new.dropped:
        roles = [subject for subject, value in old.values.items() if value == name]
        if roles and (not new.values or any(role & subject for role in roles for subject in new.values)):
            return True
        if not roles and name in new.left & old.names and old.stance.shunned.isdisjoint(features(name).terms):
            return True
    return False


def _altered(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    """Whether it is the same sentence with another number, or with two things exchanged around an ordering word."""
    if len(old) != len(new):
        return False
    places = [at for at in range(len(old)) if old[at] != new[at]]
    if len(places) == 1:  # "worker 1 runs" numbers its subject
        return places[0] > 1 and old[places[0]][0].isdigit() and new[places[0]][0].isdigit()
    return bool(places) and sorted(old) == sorted(new) and not _ORDERING.isdisjoint(old[places[0] : places[-1]])


def _bare(word: str) -> str:
    return word.strip("`\"'().,;:!。").lower()
