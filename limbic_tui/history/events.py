"""Reads and stores events, keeping their chains right and the person's labels in place."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from limbic_tui.detect.chains import chained
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.ids import meant_by
from limbic_tui.model.record import Record
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.journal import LabelChange
from limbic_tui.store.ledger import month_of


def events(home: Home, project: str | None = None, all: bool = False) -> list[Event]:
    """Typed prompts, oldest first; with `all`, the other events too."""
    return [e for e in home.ledger.all(Event) if (all or e.typed) and project in (None, e.project)]


def taught(home: Home) -> list[Event]:
    """The prompts that the person labelled."""
    months = home.load("taught-months", set[str], set())
    return [event for month in sorted(months) for event in home.ledger.month(Event, month) if event.person]


def find_event(home: Home, id: str) -> Event:
    """The event with this id, or the only one whose id begins so."""
    for month in reversed(home.ledger.months()):
        if exact := next((event for event in home.ledger.month(Event, month) if event.id == id), None):
            return exact
    found = meant_by(id, {event.id: event for event in home.ledger.all(Event)})
    if len(found) != 1:
        cause = f"{len(found)} events begin with {id!r}." if found else f"There is no event {id!r}."
        raise LimbicError(cause, "`limbic events` lists them.")
    return found[0]


def store(home: Home, fresh: Iterable[Event], *, others: Iterable[Record] = (), without: Sequence[Event] = ()) -> None:
    """Store events that were worked out outside the lock, with other records of their sessions.

    What happened meanwhile stands: the person's label, an oracle's label that the new copy lacks, and forgetting.
    """
    with home.lock():
        forgotten = read_forgotten(home)
        kept = [event for event in fresh if not forgotten.covers(event)]
        stored = _neighbours(home, [*kept, *without])
        merged = [
            replace(event, person=old.person, oracle=event.oracle or old.oracle)
            if (old := stored.get(event.id))
            else event
            for event in kept
        ]
        _put(home, stored, merged, [record for record in others if not forgotten.covers(record)], without)


def set_labels(home: Home, changes: Sequence[LabelChange]) -> None:
    """Stores the person's labels. Only a decision calls this, so that it can be undone."""
    if not changes:
        return
    with home.lock():
        months = home.load("taught-months", set[str], set())  # so that replay need not open every shard to find them
        home.save("taught-months", months | {month_of(change.ts) for change in changes})
        stored = _neighbours(home, [Event(id=change.event, ts=change.ts) for change in changes])
        _put(home, stored, [replace(stored[c.event], person=c.after) for c in changes if c.event in stored])


def _neighbours(home: Home, touched: Iterable[Event]) -> dict[str, Event]:
    """The stored events of the months in question, and of those beside them, into which a session may run."""
    wanted = {month_of(event.ts) for event in touched}
    months = sorted(wanted.union(home.ledger.months()))
    near = [month for i, month in enumerate(months) if wanted.intersection(months[max(i - 1, 0) : i + 2])]
    return {event.id: event for month in near for event in home.ledger.month(Event, month)}


def _put(
    home: Home,
    stored: dict[str, Event],
    changed: Sequence[Event],
    others: Sequence[Record] = (),
    without: Sequence[Event] = (),
) -> None:
    sessions: dict[str, dict[str, Event]] = defaultdict(dict)
    touched = {event.session for event in (*changed, *without)}
    gone = {event.id for event in (*changed, *without)}
    for event in [*(e for e in stored.values() if e.session in touched and e.id not in gone), *changed]:
        sessions[event.session][event.id] = event
    rechained = [event for group in sessions.values() for event in chained(list(group.values()))]
    moved = [old for event in changed if (old := stored.get(event.id)) and old.ts != event.ts]
    home.ledger.put([*(e for e in rechained if stored.get(e.id) != e), *others], without=[*without, *moved])
