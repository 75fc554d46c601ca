"""Merges memories that say the same, links neighbours, and marks those that another overturns."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from limbic_tui.memory.consolidating.claims import contradicts
from limbic_tui.memory.merged import room, standing, whole
from limbic_tui.model.memory import Memory
from limbic_tui.text.features import features
from limbic_tui.text.postings import Postings
from limbic_tui.text.same import agree
from limbic_tui.text.tokens import fold

SAME = 0.6  # likeness from which two memories may say one thing
NEAR = 0.2
NEIGHBOURS = 8  # that are compared with each memory
MOST_LINKS = 5
COMPARED = 50  # of the latest memories that share a word with a changed one; dream compares all
_FORMULA = features("we decided because let us use root cause failed broke change passed after editing running").terms
_STATEMENTS = ("fact", "opinion")


def consolidated(rows: Sequence[Memory]) -> list[Memory]:
    """One project's rows, with `into`, `links` and `against` as they should now be. A second run changes nothing."""
    now = {row.id: row for row in sorted(rows, key=lambda row: (row.ts, row.id))}
    while _merge(now):
        pass
    left = {memory.id: memory for memory in standing(list(now.values()))}
    for memory, near in zip(left.values(), _neighbours(list(left.values())), strict=True):
        rivals = {*(other.id for other, _ in near), *memory.against} & left.keys()
        against = tuple(sorted(id for id in rivals if overturns(left[id], memory)))
        linked = (other.id for other, like in near if like >= NEAR or set(other.files) & set(memory.files))
        links = tuple(sorted(list(linked)[:MOST_LINKS]))
        now[memory.id] = replace(now[memory.id], links=links, against=against, into="")
    return list(now.values())


def overturns(one: Memory, other: Memory) -> bool:
    """Whether one memory overturns the other.

    The later of two that conflict wins, but words that the person has not vouched for never beat theirs.
    """
    if one.kind not in _STATEMENTS or other.kind not in _STATEMENTS or one.id in other.despite:
        return False
    earlier, later = sorted((one, other), key=lambda memory: (memory.last, memory.id))
    winner = earlier if earlier.theirs and not later.theirs else later
    return winner is one and other.id not in one.despite and contradicts(earlier.text, later.text)


def conflicts(changed: Memory, others: Sequence[Memory]) -> dict[str, tuple[str, ...]]:
    """By id, the new `against` of a memory that has just changed and of those near it."""
    words = {word for word in fold(changed.text).replace(".", " ").split() if len(word) > 3 or not word.isascii()}
    near = [each for each in others if not changed.text.isascii() or any(map(each.text.lower().count, words))]
    near = near[-COMPARED:] + [each for each in others if changed.id in each.against or each.id in changed.against]
    found = {changed.id: {each.id for each in near if overturns(each, changed)}}
    for each in near:
        found[each.id] = set(each.against) - {changed.id} | ({changed.id} if overturns(changed, each) else set())
    return {id: tuple(sorted(against)) for id, against in found.items()}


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
    """The older of two takes the newer in, if the details of both fit in one record. True if any did."""
    left, merged, parts = standing(list(now.values())), False, defaultdict(list)
    free = {memory.id: memory for memory in left}
    for row in now.values():
        parts[row.into].append(row)
    for memory, near in zip(left, _neighbours(left), strict=True):
        for id in (other.id for other, like in near if like >= SAME and (memory.ts, memory.id) < (other.ts, other.id)):
            if memory.id in free and id in free and _mergeable(free[memory.id], free[id]):
                taken = [replace(row, into=memory.id, links=(), against=()) for row in (now[id], *parts[id])]
                if room(both := whole(now[memory.id], [*parts[memory.id], *taken])) >= 0:
                    now |= {row.id: row for row in taken}
                    parts[memory.id] += taken
                    free[memory.id], merged = both, True
                    del free[id]
    return merged


def _mergeable(one: Memory, other: Memory) -> bool:
    """Whether two memories may become one.

    What the person has pinned, worded or approved stays as it is, and the agent's words never pass for theirs.
    """
    untouched = not any(each.vouched or each.inferred or each.topic == "learned" for each in (one, other))
    alike = (one.kind, one.by) == (other.kind, other.by)
    return untouched and alike and agree(one.text, other.text) and not contradicts(one.text, other.text)
