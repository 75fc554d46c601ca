"""What recall searches: the memories that stand, and the prompts in which the person taught something."""

from collections.abc import Iterable, Sequence

from limbic_tui.memory.rank import Library
from limbic_tui.memory.strength import Past
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory
from limbic_tui.propose.remarks import belief

LESSON = "lesson"
LIKELY = 0.1  # chance of being a lesson from which a prompt is searched; a doubtful one ranks lower


def standing(memories: Sequence[Memory]) -> list[Memory]:
    """Those that are not pruned or merged. If what one was merged into is forgotten, it stands alone again."""
    ids = {memory.id for memory in memories}
    return [memory for memory in memories if not memory.pruned and memory.into not in ids]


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
        topic=LESSON,
        by="person",
        salience=chance,
        confidence=chance,
        sources=(event.id,),
    )


def library(memories: Sequence[Memory], events: Iterable[Event], past: Past) -> Library:
    """A memory that was taken from a lesson stands in for it, and is found by the whole prompt."""
    lessons = {event.id: event for event in events if event.text and (event.lesson or belief(event) >= LIKELY)}
    found = {id: lesson(event) for id, event in lessons.items()} | {memory.id: memory for memory in standing(memories)}
    ordered = sorted(found.values(), key=lambda memory: (memory.last, memory.id))
    return Library(ordered, [_searched(memory, lessons.get(memory.id)) for memory in ordered], past)


def _searched(memory: Memory, prompt: Event | None) -> str:
    more = (prompt.text if prompt and not memory.edited else "", memory.why, memory.who, memory.output, *memory.files)
    return " ".join((memory.text, *(part for part in more if part not in memory.text)))
