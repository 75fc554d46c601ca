"""Picks the prompts that may be evidence for a lesson, and reads each once for all who compare them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from limbic_tui.model.clock import moment
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.text.catalogue import recognise
from limbic_tui.text.clauses import Clause, clause, clauses, length, lexicon
from limbic_tui.text.tokens import fold

FLOOR = 0.015  # a prompt less likely than this to be a lesson adds more noise than evidence to any group
SHORT = 5  # words; in a prompt this short, a bare topic is the whole message
LOOP_SESSIONS = 3  # a person may type the same words twice; a third identical opening comes from a script or a paste
TEMPLATE_LENGTH = 160  # characters; nobody types this much again word for word
PASTED = 12  # words; a prompt this long that comes again word for word was not typed again
RESEND = timedelta(hours=1)
_VARYING = re.compile(r"\S*\d\S*")


class Remark(NamedTuple):
    """A prompt, read for comparing.

    `conversation` is the same for a fork and its parent. `belief` is the chance that the prompt is a lesson.
    """

    event: Event
    conversation: str
    belief: float
    terms: tuple[str, ...]
    moods: frozenset[str]
    families: frozenset[str]


def belief(event: Event) -> float:
    """The chance that a prompt is a lesson.

    The local model's doubt is kept. The word of the person or of a larger model is taken as it stands.
    """
    judgement = event.judgement
    if judgement is None or not event.typed:
        return 0.0
    if event.labeller == "local" and judgement.p_lesson:
        return judgement.p_lesson
    return 0.9 if judgement.lesson else 0.0


def remark(event: Event, conversation: str = "") -> Remark:
    said = lasting(clauses(event.text))
    context = {f"via:{event.via}", *_deeds("step", event.step), *_deeds("then", event.then)}
    if length(event.text) <= SHORT:
        context.add("short")
    terms = tuple(intern(term) for c in said for term in c.terms)
    moods = _shared(frozenset(name for c in said for name in c.places) & lexicon().moods)
    return Remark(event, conversation or event.session, belief(event), terms, moods, _shared(recognise(said, context)))


def lasting(said: Sequence[Clause]) -> list[Clause]:
    """The clauses that are meant to last.

    Without what is meant for this once. A clause that says only "just this once" speaks of those beside it.
    """
    once = [c for c in said if "temporary" in c.places]
    if any(length(c.text) <= SHORT for c in once):
        return [c for c in said if "always" in c.places and c not in once]
    return [c for c in said if c not in once]


def remarks(events: Sequence[Event], sessions: Mapping[str, Session]) -> list[Remark]:
    """The prompts that a person typed and that may teach something."""
    roots = conversations(sessions)
    pasted = scripted(events, sessions) | _resent(events)
    likely = (event for event in events if belief(event) >= FLOOR and event.id not in pasted)
    return [read for event in likely if (read := remark(event, roots.get(event.session, ""))).terms]


def _resent(events: Sequence[Event]) -> set[str]:
    """The ids of long prompts that were sent again within the hour, as after a crash. They were said once."""
    last: dict[str, Event] = {}
    again = set()
    for event in sorted((event for event in events if event.ts and belief(event) >= FLOOR), key=lambda e: e.ts):
        before = last.get(event.text)
        if before and length(event.text) >= PASTED and moment(event.ts) - moment(before.ts) < RESEND:
            again.add(event.id)
        last[event.text] = event
    return again


def conversations(sessions: Mapping[str, Session]) -> dict[str, str]:
    """For each session, the first of the line of forks that it belongs to."""
    roots: dict[str, str] = {}
    for id in sessions:
        line = {id: None}
        while id not in roots and id in sessions and (parent := sessions[id].parent) and parent not in line:
            line[id := parent] = None
        roots |= dict.fromkeys(line, roots.get(id, id))
    return roots


def scripted(events: Sequence[Event], sessions: Mapping[str, Session]) -> set[str]:
    """The ids of prompts that a shell loop or a template wrote, known by the same words in several sessions."""
    opening: dict[str, int] = {}
    for event in events:
        if event.kind == "prompt" and event.via != "history":
            opening[event.session] = min(event.order, opening.get(event.session, event.order))
    copies = defaultdict(list)
    for event in events:
        headless = event.session in sessions and sessions[event.session].headless
        # A short standing instruction that opens every session is the very thing that a rule saves.
        opens = opening.get(event.session) == event.order and not event.lesson
        if event.typed and not event.person and (headless or opens or len(event.text) >= TEMPLATE_LENGTH):
            copies[_VARYING.sub("", fold(event.text))[:TEMPLATE_LENGTH]].append(event)
    repeated = (same for same in copies.values() if len({event.session for event in same}) >= LOOP_SESSIONS)
    return {event.id for same in repeated for event in same}


@lru_cache(maxsize=10_000)
def _deeds(when: str, step: str) -> tuple[str, ...]:
    return tuple(f"{when}:{concept}" for concept in clause(step).places)


@lru_cache(maxsize=10_000)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One copy of each set, since a long history holds the same few many times over."""
    return names
