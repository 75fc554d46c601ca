"""What recall searches: the memories that stand, and the person's own prompts."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import filterfalse

from limbic_tui.memory.merged import standing
from limbic_tui.memory.search.rank import Library
from limbic_tui.memory.search.strength import Past
from limbic_tui.model.event import Event
from limbic_tui.model.memory import LESSON, PROMPT, Memory
from limbic_tui.text.remarks import belief

LIKELY = 0.1  # chance from which a prompt counts as a lesson here
MOST_PROMPTS = 5000  # of the others are searched too. They rank low, and only the person is shown them


def lesson(event: Event) -> Memory:
    """A prompt as a memory. It is not stored unless the person pins or edits it."""
    chance = 1.0 if event.person else round(belief(event), 2)
    return Memory(
        id=event.id,
        ts=event.ts,
        session=event.session,
        project=event.project,
        text=event.text,
        kind="opinion",
        topic=LESSON if _teaches(event) else PROMPT,
        by="person",
        salience=chance,
        confidence=chance,
        sources=(event.id,),
    )


def library(memories: Sequence[Memory], events: Iterable[Event], past: Past) -> Library:
    """A memory that was taken from a prompt stands in for it, and is found by the whole prompt."""
    typed = [event for event in events if event.text and (event.typed or event.lesson)]
    others = nlargest(MOST_PROMPTS, filterfalse(_teaches, typed), key=belief)
    prompts = {event.id: event for event in (*filter(_teaches, typed), *others)}
    found = {id: lesson(event) for id, event in prompts.items()} | {memory.id: memory for memory in standing(memories)}
    ordered = sorted(found.values(), key=lambda memory: (memory.last, memory.id))
    return Library(ordered, [_searched(memory, prompts.get(memory.id)) for memory in ordered], past)


def _teaches(event: Event) -> bool:
    return event.lesson or (belief(event) >= LIKELY and "temporary" not in event.tags)


def _searched(memory: Memory, prompt: Event | None) -> str:
    more = (prompt.text if prompt and not memory.edited else "", memory.why, memory.who, memory.output, *memory.files)
    return " ".join((memory.text, *(part for part in more if part not in memory.text)))
