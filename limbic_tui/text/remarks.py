"""Reads what a prompt teaches: how likely it is a lesson, which of its clauses last, and its conversation."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.text.catalogue import recognise
from limbic_tui.text.clauses import Clause, clause, clauses, length, lexicon

SHORT = 5  # words; in a prompt this short, a bare topic is the whole message


class Remark(NamedTuple):
    """A prompt, read for comparing."""

    event: Event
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


def remark(event: Event) -> Remark:
    said = lasting(clauses(event.text))
    context = {f"via:{event.via}", *_deeds("step", event.step), *_deeds("then", event.then)}
    if length(event.text) <= SHORT:
        context.add("short")
    terms = tuple(intern(term) for c in said for term in c.terms)
    moods = _shared(frozenset(name for c in said for name in c.places) & lexicon().moods)
    return Remark(event, terms, moods, _shared(recognise(said, context)))


def lasting(said: Sequence[Clause]) -> list[Clause]:
    """The clauses that are meant to last.

    Without what is meant for this once. A clause that says only "just this once" speaks of those beside it.
    """
    once = [c for c in said if "temporary" in c.places]
    if any(length(c.text) <= SHORT for c in once):
        return [c for c in said if "always" in c.places and c not in once]
    return [c for c in said if c not in once]


def conversations(sessions: Mapping[str, Session]) -> dict[str, str]:
    """For each session, the first of the line of forks that it belongs to."""
    roots: dict[str, str] = {}
    for id in sessions:
        line = {id: None}
        while id not in roots and id in sessions and (parent := sessions[id].parent) and parent not in line:
            line[id := parent] = None
        roots |= dict.fromkeys(line, roots.get(id, id))
    return roots


@lru_cache(maxsize=10_000)
def _deeds(when: str, step: str) -> tuple[str, ...]:
    return tuple(f"{when}:{concept}" for concept in clause(step).places)


@lru_cache(maxsize=10_000)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One copy of each set, since a long history holds the same few many times over."""
    return names
