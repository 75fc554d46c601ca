"""Carries out what the person decides, and takes it back. Every decision is journalled and republishes the brief."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.decide.identity.lineage import Lineage, Lineages, lineages, write_lineages
from limbic_tui.deliver.publish import publish
from limbic_tui.history.events import set_labels
from limbic_tui.model.errors import Changed, LimbicError
from limbic_tui.model.event import Event, Label
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule, Trait, fields_with
from limbic_tui.store.foreign import back_up, backed_up, backup_name, content, overwrite
from limbic_tui.store.home import Home
from limbic_tui.store.journal import (
    Entry,
    FileChange,
    Journal,
    LabelChange,
    MemoryChange,
    RuleChange,
    read_journal,
    write_journal,
)

FORGOT = "Forgot something"  # marks its place in the journal, so that a reflex undo reverses nothing else


def decide(
    home: Home,
    what: str,
    *,
    rules: Iterable[tuple[Rule | None, Rule | None]] = (),
    labels: Iterable[tuple[Event, Label | None]] = (),
    files: Iterable[tuple[Path, bytes | None, bytes | None]] = (),
    memories: Iterable[tuple[Memory | None, Memory]] = (),
) -> Entry:
    """Make changes as one decision. `what` says it in the past tense, without a full stop: `Accepted "Use uv"`.

    A rule or memory is given as (before, after), a file as (path, before, after), with None for one that does not
    exist. If any is no longer `before`, nothing is written and `Changed` is raised.
    """
    with home.lock():
        entry = Entry(
            home.stamp(),
            what,
            tuple(RuleChange(rule.id, old, new) for old, new in rules if (rule := new or old)),
            tuple(LabelChange(event.id, event.ts, event.person, label) for event, label in labels),
            tuple(FileChange(str(p), back_up(home, p, old), back_up(home, p, new)) for p, old, new in files),
            tuple(MemoryChange(new.id, old, new) for old, new in memories),
        )
        _apply(home, entry, Journal([*read_journal(home).done, entry]))
    return entry


def undo(home: Home) -> Entry:
    """Reverse the last decision and return it. It cannot take back what a session has already received."""
    with home.lock():
        past = read_journal(home)
        if not past.done:
            raise LimbicError("There is nothing to undo.")
        entry = past.done[-1]
        if entry.what == FORGOT:
            write_journal(home, Journal(past.done[:-1]))
            raise LimbicError("Forgetting cannot be undone.", "The next undo takes back the decision before it.")
        try:
            _apply(home, _resumed(home, entry.reversed()), Journal(past.done[:-1], [*past.undone, entry]))
        except Changed as error:  # left in the journal, it would bar the way to every earlier decision
            write_journal(home, Journal(past.done[:-1]))
            hint = "It stands. The next undo takes back the decision before it."
            raise Changed(f"Cannot undo: {entry.what}. {error.message}", hint) from error
    return entry


def redo(home: Home) -> Entry:
    with home.lock():
        past = read_journal(home)
        if not past.undone:
            raise LimbicError("There is nothing to redo.")
        entry = past.undone[-1]
        _apply(home, _resumed(home, entry), Journal([*past.done, entry], past.undone[:-1]))
    return entry


def rescope(home: Home, moved: Callable[[Rule], Rule], marked: Callable[[str], str]) -> None:
    """Have rules follow their project to another id. Nothing is decided, and earlier decisions can still be undone."""

    def lineage(old: Lineage) -> Lineage:
        return replace(old, names=frozenset(map(marked, old.names)), seen=marked(old.seen))

    with home.lock():
        known, past = lineages(home), read_journal(home)
        for rule in home.rules.all():
            if (new := moved(rule)) != rule:
                home.rules.write(new)
        followed = {id: lineage(old) for id, old in known.rules.items()}
        write_lineages(home, Lineages(followed, list(map(lineage, known.gone))))
        write_journal(home, past.with_rules(moved))


def journal(home: Home) -> list[Entry]:
    """The decisions that can be undone, oldest first."""
    return read_journal(home).done


def _resumed(home: Home, entry: Entry) -> Entry:
    """What is left to do of an undo or redo. One that was cut short has made some of its changes already."""

    def rule(change: RuleChange) -> RuleChange:
        made = _same(home.rules.get(change.id), change.after)
        return replace(change, before=change.after) if made else change

    files = tuple(change for change in entry.files if _state(change) != change.after)
    return replace(entry, rules=tuple(map(rule, entry.rules)), files=files)


def _apply(home: Home, entry: Entry, after: Journal) -> None:
    """Write an entry's changes. Deletions go last, so that a crash leaves a rule stated twice, and never lost."""
    if entry.rules:
        home.config()  # publishing needs it: a broken one must stop the decision before it is half made
    rules = [(change.id, _outcome(home, change)) for change in entry.rules]
    known = lineages(home) if rules else None
    files = [(_unchanged(change), backed_up(home, change.after)) for change in entry.files]
    if entry.memories:
        from limbic_tui.memory.memories import carry_out  # slow to import

        carry_out(home, entry.memories)
    for path, data in files:
        if data is not None:
            overwrite(path, data)
    for _, rule in rules:
        if rule:
            home.rules.write(rule)
    for id, rule in rules:
        if not rule:
            home.rules.delete(id)
    for path, data in files:
        if data is None:
            overwrite(path, None)
    if known:
        write_lineages(home, lineages(home, known, decided=dict(rules)))
    set_labels(home, entry.labels)
    write_journal(home, after)
    if rules:
        publish(home)
    elif files:
        with suppress(LimbicError):  # a slip in the settings must not keep anyone from taking the hooks out
            publish(home)


def _outcome(home: Home, change: RuleChange) -> Rule | None:
    """The rule to write, with whatever dream has added since."""
    current, before, after = home.rules.get(change.id), change.before, change.after
    if not _same(current, before):
        raise Changed(f"{home.rules.path(change.id)} has changed since.", "Nothing was written. Look at it again.")
    if not (current and before and after):
        return after
    untouched = [
        name for name, value in fields_with(Trait.KEPT_CURRENT, after).items() if value == getattr(before, name)
    ]
    return replace(after, **{name: getattr(current, name) for name in untouched})


def _same(current: Rule | None, known: Rule | None) -> bool:
    if current and known:
        known = replace(known, **fields_with(Trait.KEPT_CURRENT, current))
    return known == current


def _state(change: FileChange) -> str:
    path = Path(change.path)
    return backup_name(path, content(path))


def _unchanged(change: FileChange) -> Path:
    if _state(change) != change.before:
        raise Changed(f"{change.path} has changed since.", "Nothing was written. Look at it again.")
    return Path(change.path)
