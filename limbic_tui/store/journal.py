"""The journal of the person's decisions, which undo and redo walk through."""

from collections.abc import Callable

from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.model.event import Label
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home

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


class Journal(Struct):
    done: list[Entry] = field(default_factory=list)
    undone: list[Entry] = field(default_factory=list)

    def with_rules(self, changed: Callable[[Rule], Rule]) -> "Journal":
        """The same decisions, with every copy of a rule in them passed through `changed`."""

        def change(old: RuleChange) -> RuleChange:
            return RuleChange(old.id, old.before and changed(old.before), old.after and changed(old.after))

        def entry(old: Entry) -> Entry:
            return replace(old, rules=tuple(map(change, old.rules)))

        return Journal(list(map(entry, self.done)), list(map(entry, self.undone)))


def read_journal(home: Home) -> Journal:
    return home.load("journal", Journal, Journal())


def write_journal(home: Home, journal: Journal) -> None:
    home.save("journal", Journal(journal.done[-KEPT:], journal.undone))
