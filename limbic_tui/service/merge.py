"""Merges a pack into a home. Copies are chosen between by their content, so order and repeats do not matter."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.model.event import Event, Label
from limbic_tui.model.places import Places
from limbic_tui.model.project import Project
from limbic_tui.model.record import Record
from limbic_tui.model.rule import IN_FORCE, Rule, scope_mark
from limbic_tui.service import predict, projects
from limbic_tui.service.events import set_labels, store
from limbic_tui.service.exposures import fold
from limbic_tui.service.forget import erase
from limbic_tui.service.merge_rules import merge_rules
from limbic_tui.service.pack import identify
from limbic_tui.service.tables import TABLES
from limbic_tui.store.forgotten import FOR_GOOD, Forgotten, hashed, read_forgotten, write_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.journal import LabelChange
from limbic_tui.store.ledger import Row
from limbic_tui.store.pack import Pack, not_a_pack, read_pack
from limbic_tui.store.rule_format import parse

# Of two copies of a record, the one that has seen more stands.
_LATER = ("updated", "through", "ended")
_FULLER = ("prompts", "steps", "chars", "wrong")


class Merged(Struct, frozen=True):
    records: dict[str, int]  # new or changed, by table
    rules: list[str]  # new or changed
    in_force: list[str]  # of those, the ones that sessions now get
    forgotten: int  # records removed here, because the other machine had forgotten them


def merge(home: Home, path: Path) -> Merged:
    pack = read_pack(path)
    theirs = _checked(path, pack)
    identify(home)
    with home.lock():
        fold(home)
        places = projects.places(home)
        moved = {project.id: _adopt(places, project) for project in pack.projects}
        projects.keep(home, places)
        forgotten = _widened(read_forgotten(home) | pack.forgotten, places)
        write_forgotten(home, forgotten)
        theirs = [(replace(rule, scope=moved.get(rule.scope, rule.scope)), when) for rule, when in theirs]
        renamed, changed = merge_rules(home, theirs, forgotten)
        counts = _merge_records(home, _translated(pack, moved, renamed), forgotten)
        erased = _forget(home, forgotten, places)
    predict.refresh(home)
    return Merged(counts, [rule.id for rule in changed], [r.id for r in changed if r.status in IN_FORCE], erased)


def _checked(path: Path, pack: Pack) -> list[tuple[Rule, str]]:
    """Everything is read before anything is written. Returns the rules, each with the time of its last change."""
    try:
        for table, rows in pack.tables.items():
            for row in rows:
                msgspec.convert(row, TABLES[table])
        if odd := next((r.id for r in pack.rules if not re.fullmatch(r"[^./\\:\0][^/\\:\0]*", r.id)), None):
            raise ValueError(f"{odd!r} cannot name a file")
        return [(parse(packed.id, packed.file), packed.changed) for packed in pack.rules]
    except (KeyError, ValueError) as error:
        raise not_a_pack(path, error) from error


def _adopt(places: Places, theirs: Project) -> str:
    """The id here of a project from there. Two repositories at one path on two machines stay two."""

    def differs(ours: Project) -> bool:
        return any(a and b and a != b for a, b in ((ours.remote, theirs.remote), (ours.origin, theirs.origin)))

    known = list(places.projects.values())
    same = [
        *(ours for ours in known if theirs.remote and ours.remote == theirs.remote),
        *(ours for ours in known if theirs.origin and ours.origin == theirs.origin and not differs(ours)),
        *(ours for ours in known if {ours.id, *ours.folders} & {theirs.id, *theirs.folders} and not differs(ours)),
    ]
    if same:
        found = replace(same[0], remote=same[0].remote or theirs.remote, origin=same[0].origin or theirs.origin)
    else:
        id = f"{theirs.id} ({theirs.remote or theirs.origin[:8]})" if places.named(theirs.id) else theirs.id
        found = replace(theirs, id=id, folders=tuple(f for f in theirs.folders if not places.named(f)))
    places.projects[found.id] = found
    return found.id


def _widened(forgotten: Forgotten, places: Places) -> Forgotten:
    """A project that was forgotten by its remote is forgotten under its folders here too."""
    for project in places.projects.values():
        if project.remote and (until := forgotten.projects.get(hashed(project.remote))):
            forgotten.projects.setdefault(hashed(project.id), until)
    return forgotten


def _translated(pack: Pack, moved: dict[str, str], renamed: dict[str, str]) -> Iterator[Record]:
    """The pack's records, with this home's names for projects, rules and revisions."""
    marks = {scope_mark(old): scope_mark(new) for old, new in moved.items()}
    for table, rows in pack.tables.items():
        for row in rows:
            new = row | {"project": moved.get(row.get("project", ""), row.get("project", ""))}
            if "revision" in row:
                content, dash, mark = row["revision"].partition("-")
                new["rule"] = renamed.get(row["rule"], row["rule"])
                new["revision"] = content + marks.get(dash + mark, dash + mark)
                new["id"] = row["id"].replace(f":{row['rule']}:{row['revision']}", f":{new['rule']}:{new['revision']}")
            yield msgspec.convert(new, TABLES[table])


def _merge_records(home: Home, theirs: Iterator[Record], forgotten: Forgotten) -> dict[str, int]:
    ours = {(table, record.id): record for table, kind in TABLES.items() for record in home.ledger.all(kind)}
    changed = [
        best
        for record in theirs
        if not forgotten.covers(record) and not any(map(forgotten.has, getattr(record, "sources", ())))
        if (best := _better(old := ours.get((record.TABLE, record.id)), record)) != old
    ]
    events = [record for record in changed if isinstance(record, Event)]
    redated = [old for new in changed if (old := ours.get((new.TABLE, new.id))) and old.ts != new.ts]
    home.ledger.put([record for record in changed if not isinstance(record, Event)], without=redated)
    store(home, events)
    set_labels(home, [LabelChange(event.id, event.ts, None, event.person) for event in events if event.person])
    return dict(Counter(record.TABLE for record in changed))


def _better(ours: Record | None, theirs: Record) -> Record:
    if ours is None or ours == theirs:
        return theirs
    best = max(ours, theirs, key=_weight)
    if isinstance(ours, Event) and isinstance(theirs, Event) and isinstance(best, Event):
        oracle, person = _later(ours.oracle, theirs.oracle), _later(ours.person, theirs.person)
        return replace(best, oracle=oracle, person=person, chain=ours.chain)
    return best


def _weight(record: Record) -> tuple[object, ...]:
    """Where a transcript lies, and what is worked out anew on each machine, decide nothing."""
    row: Row = msgspec.to_builtins(record)
    rest = {key: value for key, value in row.items() if key not in ("source", "chain", "oracle", "person")}
    later, fuller = [row.get(name, "") for name in _LATER], [row.get(name, 0) for name in _FULLER]
    return later, fuller, msgspec.json.encode(rest, order="sorted")


def _later(*labels: Label | None) -> Label | None:
    return max(filter(None, labels), key=lambda label: (label.at, msgspec.json.encode(label)), default=None)


def _forget(home: Home, forgotten: Forgotten, places: Places) -> int:
    doomed = [
        (table, row)
        for table, row in home.ledger.rows()
        if forgotten.covers(
            Record(id=row["id"], ts=row["ts"], session=row.get("session", ""), project=row.get("project", ""))
        )
    ]
    scopes = {id for id in places.projects if forgotten.projects.get(hashed(id)) == FOR_GOOD}
    if doomed or scopes:
        erase(home, doomed, scopes)
    return len(doomed)
