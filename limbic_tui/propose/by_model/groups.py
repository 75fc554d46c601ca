"""The first pass of `dream --llm`: a model reads lessons together, and groups them by the rule that they call for."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.model.project import project_name
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.question import Item, Question

# A call reads between one and two times this many lessons. More, and a small model overlooks pairs.
LESSONS_A_CALL = 200
MAYBES_A_CALL = 160  # the newest prompts that were not taken for lessons, but may give one again
MAYBE_FROM = 0.1  # the chance of a lesson, two thirds of the labeller's cut, at which an unread prompt is worth showing
MAX_WRONG = 0.1  # share of note numbers that may be made up before the whole answer is distrusted
SENTENCE_LIMIT = 300

INSTRUCTIONS = """
A developer works with a coding agent, and some things they have had to tell it more than once. Find those things, \
and write each as a rule that would have spared them the repeats. They will read your rules as cards, and accept or \
reject each.

An item holds `notes`: prompts of theirs, oldest first, in any language. Each has a number `n`, its `session`, and \
what they `said`. `after` is the agent's step before it. `lesson` marks a note that an earlier reader took for a \
lesson, and is often that reader's own sentence for it: a hint, which can be wrong or too narrow. The item may also \
hold lines of the person's `instructions` files, and `commands` that work in their projects.

# Grouping
- Group by the remedy, not by the topic or the words. Notes belong together when one and the same concrete \
instruction, given beforehand, would have prevented each. "the pipeline is red, prettier again" and "format before \
you push" belong together. Two notes that both concern tests, one asking for more tests and one for no mocks, do \
not.
- One habit is one group, however its occasions differ: do not split "update the docs" by which document it was. Two \
habits are two groups: do not stretch a sentence with "and", or make it vague, to cover more notes.
- A group needs notes from at least two sessions. Look through all the notes for each group, since its members may \
be far apart, and a pair counts. Include every note that the rule would have prevented, and no other.
- Notes with no `lesson` are mostly one-off. Add one to a group only when it plainly makes the same point. Never \
make a group of such notes alone.
- A note that makes two points may be in two groups. Many notes are in none, and no groups at all is a good answer \
when nothing repeats.
- No group for: one feature, bug or task that ran over several sessions; retries and go-aheads; or advice that any \
agent has already, such as "be careful", "follow instructions", "fix the bug properly" or "write good code".
- A note may stand alone, as a group of one, only if the person gave it as a standing instruction for all later work \
("from now on", "always", "never"). One that is limited to a task, a branch or today is not.

# Wording
`rule` is one imperative sentence to the agent, of at most 30 words, as a colleague would write it in the project's \
instructions: when, what to do, and what instead. It is clear to an agent that has seen none of the notes. Use the \
person's own terms, commands and paths, from `instructions` and `commands` above all, with commands and paths in \
backticks, and invent none. Write in the language of `instructions`, or else in that of the group's notes. No blame, \
no reasons, no "please" or "remember to".
"""


class Said(Struct, frozen=True):
    notes: list[int]
    rule: str


class Grouping(Struct, frozen=True):
    groups: list[Said]


class Group(Struct, frozen=True):
    text: str
    events: tuple[Event, ...]

    @property
    def sessions(self) -> int:
        return len({event.session for event in self.events})


QUESTION = Question("groups", INSTRUCTIONS, Grouping, batch=1, tokens=3000, stage="A model is grouping lessons")


def readings(events: Sequence[Event]) -> list[list[Event]]:
    """What each call reads. They are cut from the oldest on, so a new lesson changes only the last."""
    notes = sorted((e for e in events if e.typed and e.text and (e.lesson or _maybe(e))), key=lambda e: (e.ts, e.id))
    places = [place for place, event in enumerate(notes) if event.lesson]
    starts = [0, *places[LESSONS_A_CALL : len(places) - LESSONS_A_CALL + 1 : LESSONS_A_CALL]] if places else []
    parts = []
    for start, end in zip(starts, [*starts[1:], len(notes)], strict=False):
        maybes = {event.id for event in [e for e in notes[start:end] if not e.lesson][-MAYBES_A_CALL:]}
        parts.append([event for event in notes[start:end] if event.lesson or event.id in maybes])
    return parts


def _maybe(event: Event) -> bool:
    """A labeller misses one lesson in four, and it shows when the same point stands beside it."""
    if event.person:
        return False
    likely = not event.oracle and event.local is not None and event.local.p_lesson >= MAYBE_FROM
    return likely or (event.label in MAY_TEACH and event.label != "fix_request")


def notes_of(events: Sequence[Event], noted: Mapping[str, str]) -> list[dict[str, object]]:
    """`noted` holds the sentence that a model wrote for a lesson when it labelled it."""
    sessions = {id: number for number, id in enumerate(dict.fromkeys(event.session for event in events), 1)}
    several = len({event.project for event in events}) > 1
    notes = (
        {
            "n": number,
            "session": sessions[event.session],
            "project": several and excerpt(project_name(event.project), 30),
            "after": event.step,
            "said": event.text,
            "lesson": event.lesson and (excerpt(noted.get(event.id, ""), SENTENCE_LIMIT) or True),
        }
        for number, event in enumerate(events, 1)
    )
    return [{key: value for key, value in note.items() if value} for note in notes]


def item_of(events: Sequence[Event], noted: Mapping[str, str], vocabulary: Mapping[str, object]) -> Item:
    data = {**vocabulary, "notes": notes_of(events, noted)}
    return Item(events[0].id, data, events=tuple(event.id for event in events))


def sound(item: Item, answer: Grouping) -> bool:
    numbers = [number for said in answer.groups for number in said.notes]
    return sum(not 1 <= number <= len(item.events) for number in numbers) <= MAX_WRONG * len(numbers)


def groups_in(answer: Grouping, events: Sequence[Event]) -> list[Group]:
    groups = (
        Group(
            excerpt(said.rule, SENTENCE_LIMIT),
            tuple(events[number - 1] for number in sorted(set(said.notes)) if 1 <= number <= len(events)),
        )
        for said in answer.groups
    )
    return [group for group in groups if group.text and any(event.lesson for event in group.events)]
