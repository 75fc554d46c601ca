"""Carries out what the person decides, and takes it back. Every decision is journalled and republishes the brief.

The journal is written first, so whatever a kill leaves half made is in it, and the next command finishes that.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.decide import changes
from limbic_tui.decide.identity.lineage import lineages
from limbic_tui.model.errors import Changed, LimbicError
from limbic_tui.model.event import Event, Label
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule
from limbic_tui.store.foreign import back_up
from limbic_tui.store.home import Home
from limbic_tui.store.journal import (
    Action,
    Entry,
    FileChange,
    Intent,
    Journal,
    LabelChange,
    MemoryChange,
    RuleChange,
    read_journal,
    write_journal,
)
from limbic_tui.store.lineages import Lineage, Lineages, write_lineages

FORGOT = "Forgot something"  # marks its place in the journal, so that a reflex undo reverses nothing else


def decide(
    home: Home,
    what: str,
    *,
    rules: Iterable[tuple[Rule | None, Rule | None]] = (),
    labels: Iterable[tuple[Event, Label | None]] = (),
    files: Iterable[tuple[Path, bytes | None, bytes | None]] = (),
    memories: Iterable[tuple[Memory | None, Memory]] = (),
    merged: Lineages | None = None,
) -> Entry:
    """Make changes as one decision. `what` says it in the past tense, without a full stop: `Accepted "Use uv"`.

    A rule or memory is given as (before, after), a file as (path, before, after), with None for one that does not
    exist. If any is no longer `before`, nothing is written and `Changed` is raised. A merge gives the
    lineages that it has `merged`, so that its changes are not dated as new edits.
    """
    with home.lock():
        past = finish(home)
        entry = Entry(
            home.stamp(),
            what,
            tuple(RuleChange(rule.id, old, new) for old, new in rules if (rule := new or old)),
            tuple(LabelChange(event.id, event.ts, event.person, label) for event, label in labels),
            tuple(FileChange(str(p), back_up(home, p, old), back_up(home, p, new)) for p, old, new in files),
            tuple(MemoryChange(new.id, old, new) for old, new in memories),
        )
        changes.check(home, entry)
        rerun = merged is None and _is_rerun(past, entry)  # a merge that is run again has nothing left to decide
        done = [*past.done[:-1], past.done[-1].then(entry)] if rerun else [*past.done, entry]
        _carry_out(home, entry, past, Journal(done, [], Intent("decide", lineages=merged)))
    return entry


def undo(home: Home) -> Entry:
    """Reverse the last decision and return it. It cannot take back what a session has already received."""
    with home.lock():
        past = finish(home)
        if _was_cut_short(past, "undo"):
            write_journal(home, replace(past, intent=None))
            return past.undone[-1]
        if not past.done:
            raise LimbicError("There is nothing to undo.")
        entry = past.done[-1]
        if entry.what == FORGOT:
            write_journal(home, Journal(past.done[:-1]))
            raise LimbicError("Forgetting cannot be undone.", "The next undo takes back the decision before it.")
        try:
            changes.check(home, entry.reversed(), made_already=True)
            _carry_out(home, entry.reversed(), past, Journal(past.done[:-1], [*past.undone, entry], Intent("undo")))
        except Changed as error:  # left in the journal, it would bar the way to every earlier decision
            write_journal(home, Journal(past.done[:-1]))
            hint = "It stands. The next undo takes back the decision before it."
            raise Changed(f"Cannot undo: {entry.what}. {error.message}", hint) from error
    return entry


def redo(home: Home) -> Entry:
    with home.lock():
        past = finish(home)
        if _was_cut_short(past, "redo"):
            write_journal(home, replace(past, intent=None))
            return past.done[-1]
        if not past.undone:
            raise LimbicError("There is nothing to redo.")
        entry = past.undone[-1]
        changes.check(home, entry, made_already=True)
        _carry_out(home, entry, past, Journal([*past.done, entry], past.undone[:-1], Intent("redo")))
    return entry


def finish(home: Home) -> Journal:
    """Make the changes that a kill left unmade, if there are any, and return the journal."""
    with home.lock():
        past = read_journal(home)
        if past.intent is None or past.intent.finished:
            return past
        entry = past.undone[-1].reversed() if past.intent.action == "undo" else past.done[-1]
        with suppress(LimbicError):  # what cannot be finished must not bar other decisions, and can still be undone
            changes.write(home, entry, past.intent.lineages)
            changes.republish(home, entry)
        write_journal(home, past := replace(past, intent=Intent(past.intent.action, finished=True)))
    return past


def rescope(home: Home, moved: Callable[[Rule], Rule], marked: Callable[[str], str]) -> None:
    """Have rules follow their project to another id. Nothing is decided, and earlier decisions can still be undone."""

    def lineage(old: Lineage) -> Lineage:
        edits = {part: replace(edit, mark=marked(edit.mark)) for part, edit in old.edits.items()}
        return replace(old, names=frozenset(map(marked, old.names)), seen=marked(old.seen), edits=edits)

    with home.lock():
        past, known = finish(home), lineages(home)
        for rule in home.rules.all():
            if (new := moved(rule)) != rule:
                home.rules.write(new)
        followed = {id: lineage(old) for id, old in known.rules.items()}
        write_lineages(home, Lineages(followed, list(map(lineage, known.gone))))
        write_journal(home, past.with_rules(moved))


def journal(home: Home) -> list[Entry]:
    """The decisions that can be undone, oldest first."""
    return read_journal(home).done


def _was_cut_short(past: Journal, action: Action) -> bool:
    return past.intent is not None and past.intent.action == action


def _is_rerun(past: Journal, entry: Entry) -> bool:
    """Whether it only repeats the last decision, so that one undo should take back both."""
    repeats = any(last.what == entry.what and last.subjects >= entry.subjects for last in past.done[-1:])
    return repeats and (_was_cut_short(past, "decide") or entry.changes_nothing)


def _carry_out(home: Home, entry: Entry, past: Journal, intended: Journal) -> None:
    """An action that fails, as on a file that is read-only, is taken back at once and not finished later."""
    known = lineages(home) if entry.rules else None
    if known:
        write_lineages(home, known)  # so that earlier edits by hand are not dated as part of this one
    write_journal(home, intended)
    try:
        changes.write(home, entry, intended.intent.lineages if intended.intent else None)
        changes.republish(home, entry)
    except LimbicError:
        with suppress(Changed):  # a memory had changed, which is found before anything is written
            changes.write(home, entry.reversed(), known)
        write_journal(home, past)
        raise
    write_journal(home, replace(intended, intent=None))
