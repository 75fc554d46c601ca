"""Cuts a history into the parts that one call each can read, and writes a part as the item of a request."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from limbic_tui.model.event import Event
from limbic_tui.model.text import both_ends
from limbic_tui.oracle.question import Item
from limbic_tui.propose.by_model.findings import Repeat
from limbic_tui.propose.by_model.prompts import PROMPT_LIMIT, Typed

PROMPTS_A_CALL = 800  # 5,000 prompts take seven calls; with more in one, a small model overlooks too many
# The lengths, in characters, that a part's longest prompts are cut to in turn until the part fits.
LENGTHS = (PROMPT_LIMIT, 1000, 700, 500, 350, 250)


class Background(Struct, frozen=True):
    """What a part is read against."""

    known: Sequence[Repeat]
    conversations: Mapping[str, str]  # gives a fork its parent's session
    prompts: int  # in the whole history


class Part(Struct, frozen=True):
    """What one call reads. Prompts with the same text and notes share a line, and lines are numbered from 1."""

    lines: tuple[tuple[Typed, ...], ...]
    known: tuple[Repeat, ...]
    partial: bool  # the history has other prompts too

    @property
    def event_ids(self) -> list[str]:
        return [prompt.event.id for line in self.lines for prompt in line]

    @property
    def known_by_name(self) -> dict[str, Repeat]:
        return {f"K{number}": repeat for number, repeat in enumerate(self.known, 1)}


def in_reading_order(prompts: Sequence[Typed]) -> list[Typed]:
    """Each project's prompts together, since repeats seldom cross projects. The latest project comes last."""
    latest = {prompt.event.project: prompt.event.ts for prompt in prompts}
    return sorted(prompts, key=lambda prompt: (latest[prompt.event.project], prompt.event.project))


def even_size(prompts: int, most: int) -> int:
    """How many prompts the next part takes, so that the parts are as few as possible and of one size."""
    return math.ceil(prompts / math.ceil(prompts / most))


def part_of(prompts: Sequence[Typed], background: Background) -> Part:
    lines: dict[tuple[str, ...], list[Typed]] = defaultdict(list)
    for prompt in prompts:
        lines[prompt.text, *prompt.notes].append(prompt)
    return Part(tuple(map(tuple, lines.values())), tuple(background.known), len(prompts) < background.prompts)


def item_of(part: Part, conversations: Mapping[str, str], length: int) -> Item:
    """The part with no prompt longer than `length`."""
    numbers: dict[str, int] = {}

    def number_of(event: Event) -> int:
        return numbers.setdefault(conversations.get(event.session, event.session), len(numbers) + 1)

    def row(n: int, line: Sequence[Typed]) -> dict[str, object]:
        first = line[0]
        sessions = sorted({number_of(prompt.event) for prompt in line})
        text = first.text if length >= PROMPT_LIMIT else both_ends(first.text, length)
        return {"n": n, "sessions": sessions, "text": text} | ({"note": ", ".join(first.notes)} if first.notes else {})

    data: dict[str, object] = {"partial": part.partial}
    if part.known:
        data["known"] = [{"name": name, "sentence": repeat.sentence} for name, repeat in part.known_by_name.items()]
    data["prompts"] = [row(n, line) for n, line in enumerate(part.lines, 1)]
    drawn_from = (*part.event_ids, *(id for repeat in part.known for id in repeat.prompts))
    return Item(part.event_ids[0], data, events=drawn_from)
