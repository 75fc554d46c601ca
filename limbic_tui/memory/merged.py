"""Joins the parts of a merged memory for reading.

Each stored row keeps its own words and names its whole in `into`, so that any part can be forgotten.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from limbic_tui.model.memory import Memory
from limbic_tui.model.text import RECORD_LIMIT
from limbic_tui.text.tokens import phrasing


def room(memory: Memory) -> int:
    """How many characters a record has left."""
    files = (path for path in memory.files if path not in memory.text)
    return RECORD_LIMIT - sum(map(len, (memory.text, memory.why, memory.who, memory.output, *files)))


def whole(first: Memory, parts: Sequence[Memory]) -> Memory:
    """`first` with the details, sources and dates of its parts. What the person has worded stays as it is."""
    every, text, doubt = (first, *sorted(parts, key=lambda part: (part.ts, part.id))), first.text, 1.0
    for part in every:
        text = text if first.edited else _joined(text, part.text)
        doubt *= 1 - part.confidence
    return replace(
        first,
        text=text,
        why=next((part.why for part in reversed(every) if part.why), ""),
        who=next((part.who for part in reversed(every) if part.who), ""),
        files=tuple(dict.fromkeys(path for part in (every[:1] if first.edited else every) for path in part.files)),
        sources=tuple(dict.fromkeys((*first.sources, *(id for part in parts for id in (part.id, *part.sources))))),
        sessions=len({part.session or part.ts[:10] for part in every}) + sum(part.sessions - 1 for part in every),
        seen=max(part.last for part in every),
        salience=max(part.salience for part in every),
        confidence=round(1 - doubt, 2),
    )


def viewed(rows: Sequence[Memory]) -> list[Memory]:
    """Every row as it reads, which is never to be stored. What is forgotten no longer holds or contradicts anything."""
    live = {row.id for row in rows if not row.pruned}
    parts = defaultdict(list)
    for row in rows:
        if row.into in live and not row.pruned:
            parts[row.into].append(row)

    def view(row: Memory) -> Memory:
        if row.into and row.into not in live:
            row = replace(row, into="")
        if not live.issuperset(row.against):
            row = replace(row, against=tuple(id for id in row.against if id in live))
        return whole(row, parts[row.id]) if row.id in parts else row

    return list(map(view, rows))


def standing(rows: Sequence[Memory]) -> list[Memory]:
    """The memories that are neither pruned nor part of another, as they read."""
    return [memory for memory in viewed(rows) if not (memory.pruned or memory.into)]


@lru_cache(1 << 12)
def _joined(old: str, new: str) -> str:
    """The fuller of two texts, or both where each has something of its own."""
    if _holds(old, new):
        return old
    return new if _holds(new, old) else f"{old} Also: {new}"


def _holds(text: str, part: str) -> bool:
    rest = iter(phrasing(text))
    return all(word in rest for word in phrasing(part))
