"""Carries the person's own labels over to prompts that say much the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.detect.labelling.cues import cues_in, stems, tokens
from limbic_tui.model.event import Event, Label
from limbic_tui.text.similarity import overlap

ALIKE = 0.7  # cosine of two prompts' terms. At 0.6 a borrowed label spoils about as many as it mends
LEAST_TERMS = 4  # what a bare "yes" or "no" means depends on the turn before it, so its label is not carried over
_FILLER_CUES = frozenset({".", "you", "me", "we", "please", "bang"})


class _Taught(NamedTuple):
    id: str
    text: str
    label: Label


class _Teacher(NamedTuple):
    label: Label
    terms: int  # how many its prompt has


def learned(events: Iterable[Event], taught: Sequence[Event]) -> list[Event]:
    """The events with `learned` set or cleared by `taught`, the events that have a `person` label.

    It may be run again on stored events: the model's own label stays in its slot, so an undone relabel leaves no trace.
    """
    teachers, index = _index(tuple(_Taught(event.id, event.text, event.person) for event in taught if event.person))
    result = []
    for event in events:
        label = _nearest(event, teachers, index) if teachers and event.kind == "prompt" and not event.person else None
        result.append(event if label == event.learned else replace(event, learned=label))
    return result


def terms(text: str) -> set[str]:
    """Stems, and cues, which let other words say the same."""
    words = tokens(text)
    return stems(words) | {f"<{cue}>" for cue in cues_in(words) if cue not in _FILLER_CUES}


@lru_cache(1)  # replay asks with the same list for every transcript
def _index(taught: tuple[_Taught, ...]) -> tuple[list[_Teacher], dict[str, list[int]]]:
    """The labels, oldest first, each with its number of terms; and for each term, which of them have it."""
    teachers: list[_Teacher] = []
    index = defaultdict(list)
    for _, text, label in sorted(taught, key=lambda row: (row.label.at, row.id)):
        if len(own := terms(text)) >= LEAST_TERMS:
            for term in own:
                index[term].append(len(teachers))
            teachers.append(_Teacher(label, len(own)))
    return teachers, dict(index)


def _nearest(event: Event, teachers: list[_Teacher], index: dict[str, list[int]]) -> Label | None:
    own = terms(event.text)
    shared = Counter(number for term in own for number in index.get(term, ()))
    alike = ((overlap(count, len(own), teachers[number].terms), number) for number, count in shared.items())
    likeness, number = max(alike, default=(0.0, 0))
    label, local = teachers[number].label, event.local
    if likeness < ALIKE or (local and (local.name, local.lesson) == (label.name, label.lesson)):
        return None
    corrective, lesson = (round(0.5 + (p - 0.5) * likeness, 3) for p in (label.corrective, label.lesson))
    return Label(label.name, label.lesson, "taught", "Much like a prompt that you labelled so", corrective, lesson)
