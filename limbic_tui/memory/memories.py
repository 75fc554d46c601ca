"""Loads and stores memories, and carries out what the person decides about one."""

from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.history.project_files import missing
from limbic_tui.memory.consolidating.merge import conflicts
from limbic_tui.memory.merged import standing
from limbic_tui.memory.publish import publish_memories
from limbic_tui.memory.search import shelf
from limbic_tui.memory.search.rank import Library
from limbic_tui.memory.search.strength import Past, long_term, strength
from limbic_tui.model.errors import Changed, LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.ids import meant_by
from limbic_tui.model.memory import LESSON, PROMPT, Memory, Recall
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home
from limbic_tui.store.journal import MemoryChange

_DECIDED = ("text", "files", "output", "inferred", "pinned", "edited", "approved", "despite")  # dream keeps the rest
_libraries: WeakKeyDictionary[Home, tuple[object, Library]] = WeakKeyDictionary()


class Shown(Struct, frozen=True, kw_only=True):
    """A memory as commands and tools give it. `score`, `matched` and `copies` are those of a search."""

    id: str
    text: str
    score: float = 0.0
    matched: tuple[str, ...] = ()
    copies: tuple[str, ...] = ()  # the ids of the near copies that it stands for
    kind: str
    topic: str
    basis: str
    by: str
    approved: bool
    ts: str
    project: str
    session: str
    who: str
    why: str
    files: tuple[str, ...]
    missing_files: tuple[str, ...]
    confidence: float | None
    strength: float
    long_term: bool
    pinned: bool
    recalled: int
    used: int
    sources: tuple[str, ...]
    links: tuple[str, ...]
    contradicted_by: tuple[str, ...]

    @property
    def is_prompt(self) -> bool:
        """Whether it is only something that the person typed, which may be a question or an errand."""
        return self.topic in (LESSON, PROMPT)


def past(home: Home) -> Past:
    return Past(home.ledger.all(Session), home.ledger.all(Recall))


def memories(home: Home, project: str | None = None) -> list[Memory]:
    """The memories that are neither pruned nor part of another, oldest first."""
    return [memory for memory in standing(home.ledger.all(Memory)) if belongs(memory, project)]


def belongs(memory: Memory, project: str | None) -> bool:
    """Whether a memory holds in a project. One that was retained outside any project holds in all."""
    return project is None or memory.project in (project, "")


def library(home: Home) -> Library:
    """The memories, ready for searching. Kept for as long as the ledger is unchanged."""
    signature = home.ledger.signature()
    if home not in _libraries or _libraries[home][0] != signature:
        _libraries[home] = (signature, shelf.library(home.ledger.all(Memory), home.ledger.all(Event), past(home)))
    return _libraries[home][1]


def record(home: Home, recall: Recall) -> None:
    """Store a new recall. The library takes it in too, or it would be built again for each of an agent's queries."""
    with home.lock():
        signature, known = _libraries.get(home, (None, None))
        current = signature == home.ledger.signature()
        home.ledger.put([recall])
        if known and current:
            known.add(recall)
            _libraries[home] = (home.ledger.signature(), known)


def shown(memory: Memory, known: Past) -> Shown:
    same = ("id", "text", "kind", "topic", "basis", "by", "ts", "project", "session", "who", "why", "files", "pinned")
    return Shown(
        **{name: getattr(memory, name) for name in same},
        approved=not memory.unapproved,
        missing_files=missing(memory.project, memory.files),
        confidence=memory.confidence if memory.kind == "opinion" else None,
        strength=round(strength(memory, known), 3),
        long_term=long_term(memory, known),
        recalled=known.given[memory.id],
        used=known.used[memory.id],
        sources=memory.sources,
        links=tuple(known.links(memory)),
        contradicted_by=memory.against,
    )


def find(home: Home, id: str) -> Memory:
    """Finds a memory by its id or the start of it. A prompt that recall gave is found too."""
    found = _named(id, memories(home)) or _named(id, library(home).memories)  # the library is slow to build
    if not found:
        raise LimbicError(f"There is no memory {id!r}.", "`limbic recall` shows ids.")
    if len(found) > 1:
        raise LimbicError(f"{len(found)} memories begin with {id!r}.", "Give more of the id.")
    return found[0]


def _named(id: str, among: Sequence[Memory]) -> list[Memory]:
    return meant_by(id, {memory.id: memory for memory in among})


def keep(home: Home, changed: Iterable[Memory]) -> list[Memory]:
    """Stores changed memories. The caller holds the lock from reading them to here."""
    now = home.stamp()
    stamped = [replace(memory, kept=memory.kept or now, updated=now) for memory in changed]
    if stamped:
        home.ledger.put(stamped)
        publish_memories(home)
    return stamped


def place(home: Home, row: Memory) -> Memory:
    """Store a row, and settle what it overturns and what overturns it. Returns the memory that it reads as."""
    rows = {old.id: old for old in home.ledger.all(Memory) if old.project == row.project} | {row.id: row}
    left = {memory.id: memory for memory in standing(list(rows.values()))}
    read = left.pop(row.id if row.id in left else row.into)
    against = conflicts(read, list(left.values()))
    changed = {id: replace(rows[id], against=new) for id, new in against.items() if new != rows[id].against}
    keep(home, ({row.id: row} | changed).values())
    return replace(read, against=against[read.id])


def carry_out(home: Home, changes: Sequence[MemoryChange]) -> None:
    """Makes a decision's changes, under its lock. What dream has added to a memory since is kept.

    A memory that is as it should be already is no obstacle: an undo that was cut short leaves it so.
    """
    rows = {row.id: row for row in home.ledger.all(Memory)}
    if any(_decided(rows.get(c.id)) not in (_decided(c.before), _decided(c.after)) for c in changes):
        raise Changed("The memory has changed since.", "Nothing was written. Look at it again.")
    for change in changes:
        old, new = rows.get(change.id), change.after
        if new is None or new.pruned:
            home.ledger.put(filter(None, [new]), without=filter(None, [old]))
            publish_memories(home)
        else:
            place(home, replace(old, into="", **_decided(new)) if old and not old.pruned else new)


def _decided(memory: Memory | None) -> dict[str, object]:
    return {name: getattr(memory, name) for name in _DECIDED} if memory else {}
