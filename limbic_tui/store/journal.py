"""The journal of the person's decisions, which undo and redo walk through."""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.model.event import Label
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home
from limbic_tui.store.lineages import Lineages

Action = Literal["decide", "undo", "redo"]
KEPT = 100  # each entry holds whole rules, and the file is written at every key press


class RuleChange(Struct, frozen=True):
    """None is a rule that does not exist."""

    id: str
    before: Rule | None
    after: Rule | None


class LabelChange(Struct, frozen=True):
    event: str
    ts: str
    before: Label | None
    after: Label | None


class FileChange(Struct, frozen=True):
    """`before` and `after` name copies in `backups/`. "" is a file that does not exist."""

    path: str
    before: str
    after: str


class MemoryChange(Struct, frozen=True):
    """None is a lesson that is not stored as a memory."""

    id: str
    before: Memory | None
    after: Memory | None


class Entry(Struct, frozen=True):
    ts: str
    what: str
    rules: tuple[RuleChange, ...] = ()
    labels: tuple[LabelChange, ...] = ()
    files: tuple[FileChange, ...] = ()
    memories: tuple[MemoryChange, ...] = ()

    def reversed(self) -> "Entry":
        return Entry(
            self.ts,
            self.what,
            tuple(RuleChange(c.id, c.after, c.before) for c in self.rules),
            tuple(LabelChange(c.event, c.ts, c.after, c.before) for c in self.labels),
            tuple(FileChange(c.path, c.after, c.before) for c in self.files),
            tuple(MemoryChange(c.id, c.after, c.before) for c in self.memories),
        )

    def then(self, later: "Entry") -> "Entry":
        """This decision and a later one as one."""
        return Entry(
            self.ts,
            self.what,
            _joined(self.rules, later.rules, lambda change: change.id),
            _joined(self.labels, later.labels, lambda change: change.event),
            _joined(self.files, later.files, lambda change: change.path),
            _joined(self.memories, later.memories, lambda change: change.id),
        )

    @property
    def subjects(self) -> set[str]:
        """The ids and paths of all that it changes."""
        ids = {change.id for change in self.rules} | {change.id for change in self.memories}
        return ids | {change.event for change in self.labels} | {change.path for change in self.files}

    @property
    def changes_nothing(self) -> bool:
        return self == self.reversed()


C = TypeVar("C", RuleChange, LabelChange, FileChange, MemoryChange)


def _joined(earlier: tuple[C, ...], later: tuple[C, ...], key: Callable[[C], str]) -> tuple[C, ...]:
    joined = {key(change): change for change in earlier}
    for change in later:
        joined[key(change)] = replace(joined.get(key(change), change), after=change.after)
    return tuple(joined.values())


class Intent(Struct, frozen=True):
    """Stored before an action's first change, and removed after its last. One that is found was cut short."""

    action: Action
    finished: bool = False  # by a later command. It is kept, so that the action is known if it is run again
    lineages: Lineages | None = None  # those that a merge has worked out


class _OnlyIntent(Struct):
    intent: Intent | None = None


class Journal(Struct):
    """With an `intent`, the lists are as they will be once it is carried out."""

    done: list[Entry] = field(default_factory=list)
    undone: list[Entry] = field(default_factory=list)
    intent: Intent | None = None

    def with_rules(self, changed: Callable[[Rule], Rule]) -> "Journal":
        """The same decisions, with every copy of a rule in them passed through `changed`."""

        def change(old: RuleChange) -> RuleChange:
            return RuleChange(old.id, old.before and changed(old.before), old.after and changed(old.after))

        def entry(old: Entry) -> Entry:
            return replace(old, rules=tuple(map(change, old.rules)))

        return Journal(list(map(entry, self.done)), list(map(entry, self.undone)), self.intent)


def read_journal(home: Home) -> Journal:
    return home.load("journal", Journal, Journal())


def write_journal(home: Home, journal: Journal) -> None:
    home.save("journal", replace(journal, done=journal.done[-KEPT:]))


def is_unfinished(home: Home) -> bool:
    """Whether an action was begun and not carried out. Every command asks, so no entry is decoded for it."""
    intent = home.load("journal", _OnlyIntent, _OnlyIntent()).intent
    return intent is not None and not intent.finished
