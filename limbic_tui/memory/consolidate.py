"""Merges memories that say the same, links neighbours, and marks those that a later one contradicts."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from limbic_tui.detect.salience import names_in
from limbic_tui.memory.claims import contradicts
from limbic_tui.memory.index import Postings, features
from limbic_tui.model.memory import Memory
from limbic_tui.model.text import RECORD_LIMIT

SAME = 0.6  # likeness from which two memories say one thing
NEAR = 0.2
NEIGHBOURS = 8  # that are compared with each memory
MOST_LINKS = 5
_FORMULA = features("we decided because let us use root cause failed broke change passed after editing running").terms
_STATEMENTS = ("fact", "opinion")


def consolidated(memories: Sequence[Memory]) -> list[Memory]:
    """One project's standing memories, as they should now be. A second run changes nothing."""
    now = {memory.id: memory for memory in sorted(memories, key=lambda memory: (memory.ts, memory.id))}
    while _merge(now):
        pass
    left = [memory for memory in now.values() if memory.into not in now]
    for memory, near in zip(left, _neighbours(left), strict=True):
        against = tuple(sorted(other.id for other, _ in near if overturns(other, memory)))
        linked = (other.id for other, like in near if like >= NEAR or set(other.files) & set(memory.files))
        now[memory.id] = replace(memory, links=tuple(sorted(list(linked)[:MOST_LINKS])), against=against, into="")
    return list(now.values())


def overturns(later: Memory, earlier: Memory) -> bool:
    statements = later.kind in _STATEMENTS and earlier.kind in _STATEMENTS
    return statements and (later.last, later.id) > (earlier.last, earlier.id) and contradicts(earlier.text, later.text)


def room(memory: Memory) -> int:
    """How many characters a record has left."""
    files = (path for path in memory.files if path not in memory.text)
    return RECORD_LIMIT - sum(map(len, (memory.text, memory.why, memory.who, memory.output, *files)))


def _neighbours(memories: Sequence[Memory]) -> list[list[tuple[Memory, float]]]:
    terms = [[term for term in features(memory.text).terms if term not in _FORMULA] for memory in memories]
    postings, found = Postings(terms), []
    for at, own in enumerate(terms):
        like = postings.likeness(own)
        sharing = np.flatnonzero(like)
        nearest = sharing[np.argsort(-like[sharing], kind="stable")[: NEIGHBOURS + 1]]
        found.append([(memories[other], float(like[other])) for other in nearest if other != at])
    return found


def _merge(now: dict[str, Memory]) -> bool:
    """The older of two takes the newer in. True if any did."""
    left, merged = [memory for memory in now.values() if memory.into not in now], False
    for memory, near in zip(left, _neighbours(left), strict=True):
        for other in (now[other.id] for other, like in near if like >= SAME):
            own = now[memory.id]
            free = own.into not in now and other.into not in now and (own.ts, own.id) < (other.ts, other.id)
            if free and _mergeable(own, other) and (whole := _whole(own, other)):
                now[own.id], now[other.id], merged = whole, replace(other, into=own.id), True
    return merged


def _mergeable(one: Memory, other: Memory) -> bool:
    """What the person has pinned or worded stays as it is, and the agent's words never pass for theirs."""
    untouched = not any(m.pinned or m.edited or m.inferred or m.topic == "learned" for m in (one, other))
    alike = one.kind == other.kind and (one.by, one.approved) == (other.by, other.approved)
    return untouched and alike and not contradicts(one.text, other.text)


def _whole(old: Memory, new: Memory) -> Memory | None:
    """None if the details of both do not fit in one record."""
    known, said = ({*features(memory.text).terms, *names_in(memory.text)} for memory in (old, new))
    text = old.text if said <= known else new.text if known <= said else f"{old.text} Also: {new.text}"
    whole = replace(
        old,
        text=text,
        why=old.why or new.why,
        who=old.who or new.who,
        files=tuple(dict.fromkeys((*old.files, *new.files))),
        sources=tuple(dict.fromkeys((*old.sources, new.id, *new.sources))),
        sessions=old.sessions + new.sessions - (old.session == new.session),
        seen=max(old.last, new.last),
        salience=max(old.salience, new.salience),
        confidence=round(1 - (1 - old.confidence) * (1 - new.confidence), 2),
    )
    return whole if room(whole) >= 0 else None
