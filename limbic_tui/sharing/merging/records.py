"""Merges the records of a pack with those of a home. Copies are chosen between by their content alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from limbic_tui.history.events import set_labels, store
from limbic_tui.history.sources.context_free import widened
from limbic_tui.model.event import Event, Label
from limbic_tui.model.memory import Memory
from limbic_tui.model.record import Record
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home
from limbic_tui.store.journal import LabelChange
from limbic_tui.store.tables import TABLES

Key = tuple[str, str]  # table and id


def stored(home: Home) -> list[Record]:
    return [record for kind in TABLES.values() for record in home.ledger.all(kind)]


def merge_records(home: Home, theirs: Sequence[Record], heirs: Mapping[str, Event]) -> dict[str, int]:
    """`heirs` names the events that take the place of context-free copies. Returns how many are new or changed."""
    ours = {(record.TABLE, record.id): record for record in stored(home)}
    whole = dict(ours)
    for record in theirs:
        whole[record.TABLE, record.id] = _better(whole.get((record.TABLE, record.id)), record)
    _drop_copies(whole, heirs)
    changed = [record for key, record in whole.items() if record != ours.get(key)]
    gone = [old for key, old in ours.items() if key not in whole or whole[key].ts != old.ts]
    events = [record for record in changed if isinstance(record, Event)]
    store(home, events, without=[old for old in gone if isinstance(old, Event) and (old.TABLE, old.id) not in whole])
    set_labels(home, [LabelChange(event.id, event.ts, None, event.person) for event in events if event.person])
    others, without = ([r for r in records if not isinstance(r, Event)] for records in (changed, gone))
    home.ledger.put(others, without=without)
    return dict(Counter(record.TABLE for record in changed))


def _drop_copies(whole: dict[Key, Record], heirs: Mapping[str, Event]) -> None:
    """As a replay does: a copy leaves its label to its heir, and all that a transcript has covered goes."""
    read = {s.id: widened(s.ts, s.ended)[1] for s in whole.values() if isinstance(s, Session) and s.source}
    emptied = set()
    for copy in [event for event in whole.values() if isinstance(event, Event)]:
        heir = whole.get((Event.TABLE, heirs[copy.id].id)) if copy.id in heirs else None
        if isinstance(heir, Event):
            whole[heir.TABLE, heir.id] = replace(heir, person=_later(heir.person, copy.person))
            memory = whole.get((Memory.TABLE, copy.id))
            if isinstance(memory, Memory) and not memory.vouched and (Memory.TABLE, heir.id) in whole:
                del whole[Memory.TABLE, copy.id]
        if heir or (copy.via == "history" and copy.session in read and copy.ts <= read[copy.session]):
            del whole[copy.TABLE, copy.id]
            emptied.add(copy.session)
    for session in emptied - read.keys() - {r.session for r in whole.values() if not isinstance(r, Session)}:
        whole.pop((Session.TABLE, session), None)


def _better(ours: Record | None, theirs: Record) -> Record:
    if ours is None or ours == theirs:
        return theirs
    best = max(ours, theirs, key=lambda record: (record.precedence, _plain(record)))
    if isinstance(ours, Event) and isinstance(theirs, Event) and isinstance(best, Event):
        oracle, person = _later(ours.oracle, theirs.oracle), _later(ours.person, theirs.person)
        return replace(best, oracle=oracle, person=person, chain=ours.chain)
    return best


def _plain(record: Record) -> bytes:
    """A record's bytes, to settle a tie, without its transcript's path and the fields that are merged apart."""
    if isinstance(record, Event):
        record = replace(record, chain=0, oracle=None, person=None)
    elif isinstance(record, Session):
        record = replace(record, source="")
    return msgspec.json.encode(record, order="sorted")


def _later(*labels: Label | None) -> Label | None:
    return max(filter(None, labels), key=lambda label: (label.at, msgspec.json.encode(label)), default=None)
