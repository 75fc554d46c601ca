"""Merges a pack into a home, so that neither the order of packs nor repeats matter."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from limbic_tui.decide.identity.lineage import lineages
from limbic_tui.decide.identity.parts import first_edits
from limbic_tui.decide.identity.renaming import Renaming
from limbic_tui.decide.journal import finish
from limbic_tui.dream.local import dream
from limbic_tui.history import projects
from limbic_tui.history.exposures import fold
from limbic_tui.history.sources.context_free import citing_heirs, hand_over, is_original, twins
from limbic_tui.insight import predict
from limbic_tui.model.event import Event
from limbic_tui.model.record import Record
from limbic_tui.model.rule import IN_FORCE, miner_of
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.propose.mining import lessons
from limbic_tui.sharing.merging.records import merge_records, stored
from limbic_tui.sharing.merging.rules import UNTOLD, merge_rules, versions
from limbic_tui.sharing.merging.versions import Lost, Version
from limbic_tui.store.forgotten import FOR_GOOD, Forgotten, hashed, read_forgotten, write_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.pack import Pack, PackedRule, not_a_pack, read_pack
from limbic_tui.store.rule_format import parse
from limbic_tui.store.tables import TABLES
from limbic_tui.upkeep.forget import erase
from limbic_tui.upkeep.migrations import migrate_pack
from limbic_tui.upkeep.move_projects import follow


class Merged(Struct, frozen=True):
    records: dict[str, int]  # new or changed, by table
    rules: list[str]  # new or changed, apart from limbic's own proposals
    in_force: list[str]  # of those, the ones that sessions now get
    out_of_force: list[str]  # rules that sessions got until now
    forgotten: int  # records removed here, because the other machine had forgotten them
    lost: list[Lost]
    left_out: int  # the pack's records from a time when their project was forgotten


def merge(home: Home, path: Path, ask: Callable[[str], object] = lambda question: None) -> Merged:
    """`ask` is called before a project is erased here, and raises if it must not be."""
    pack = read_pack(path, migrate_pack)
    records, rules = _checked(path, pack)
    follow(home)
    projects.identify(home)
    if question := _question(home, pack):
        ask(question)
    with home.lock():
        finish(home)
        fold(home)
        binding = {rule.id for rule in home.rules.all() if rule.status in IN_FORCE}
        moved, forgotten = _adopt(home, pack)
        placed = Renaming(moved)
        records = [placed.record(record) for record in records]
        heirs = _heirs([*home.ledger.all(Event), *(r for r in records if isinstance(r, Event))], forgotten)
        write_forgotten(home, forgotten)
        erased = _erase(home, forgotten)
        hand_over(home, heirs)
        theirs = [_placed(each, placed, heirs) for each in rules if not _is_found_again(each)]
        renamed, changes, lost = merge_rules(home, theirs, forgotten)
        named = Renaming({}, renamed)
        counts = merge_records(home, [named.record(r) for r in records if not forgotten.reaches(r)], heirs)
        left_out = sum(_is_only_barred(record, forgotten) for record in records)
        ended = binding - {rule.id for rule in home.rules.all() if rule.status in IN_FORCE}
    follow(home)
    if any(each.rule and miner_of(each.rule) for each in rules) and (counts or changes):
        dream(home)  # each machine has mined a part of the history, and may have found the same lesson
    predict.refresh(home)
    if lost:
        home.save(UNTOLD, [])
    changed = [rule for _, rule in changes if rule and not miner_of(rule)]
    in_force = [rule.id for rule in changed if rule.status in IN_FORCE]
    return Merged(counts, [rule.id for rule in changed], in_force, sorted(ended), erased, lost, left_out)


def _checked(path: Path, pack: Pack) -> tuple[list[Record], list[Version]]:
    """The pack's records and rules, all validated before anything is written."""
    try:
        typed = (
            msgspec.convert(row, TABLES[name], str_keys=True) for name, rows in pack.tables.items() for row in rows
        )
        records = list(typed)
        for id in (rule.id for rule in pack.rules if rule.id or rule.file):
            if not re.fullmatch(r"[^./\\:\0][^/\\:\0]*", id):
                raise ValueError(f"{id!r} cannot name a file")
        return records, list(map(_version, pack.rules))
    except (KeyError, ValueError) as error:
        raise not_a_pack(path, error) from error


def _version(packed: PackedRule) -> Version:
    if not packed.id:
        return Version("", None, packed.names, packed.changed, {})
    rule = parse(packed.id, packed.file)
    return Version(rule.id, rule, packed.names, packed.changed, packed.edits or first_edits(rule, packed.changed))


def _question(home: Home, pack: Pack) -> str:
    """Names what this home would lose with the projects that the other machine forgot."""
    ours = read_forgotten(home)
    if not ours.bars | pack.forgotten.bars:
        return ""
    places = projects.places(home)
    for project in pack.projects:
        places.adopt(project)
    forgotten = (ours | pack.forgotten).among(places.projects.values())
    records = [record for record in stored(home) if forgotten.has_project(record.project, record.born)]
    rules = [each.rule for each in versions(home, lineages(home)) if each.rule and each.is_in(forgotten)]
    losses = []
    for id in sorted({record.project for record in records} | {rule.scope for rule in rules}):
        tables = Counter(record.TABLE for record in records if record.project == id)
        binding = ", ".join(rule.id for rule in rules if rule.scope == id and rule.status in IN_FORCE)
        held = f"{count(tables[Session.TABLE], 'session')}, {count(tables.total(), 'record')}"
        losses.append(f"{id} ({held}){binding and f' with its rules {binding}'}")
    return f"You had limbic forget {'; '.join(losses)}. Erase that here too, for good?" if losses else ""


def _adopt(home: Home, pack: Pack) -> tuple[dict[str, str], Forgotten]:
    """Each of the pack's projects with its id here, and all that the two homes forgot."""
    places = projects.places(home)
    moved = {project.id: places.adopt(project) for project in pack.projects}
    projects.keep(home, places)
    forgotten = (read_forgotten(home) | pack.forgotten).among(places.projects.values())
    here = {hashed(theirs): hashed(ours) for theirs, ours in moved.items()}
    forgotten.spans |= {(here[place], start, end) for place, start, end in pack.forgotten.spans if place in here}
    return moved, forgotten


def _heirs(events: list[Event], forgotten: Forgotten) -> dict[str, Event]:
    """What takes the place of each copy of a prompt. One that is forgotten under any id is barred under all."""
    for event in events:
        copied = event.via == "history" and forgotten.has_time(event.project, event.ts)
        if event.kind == "prompt" and (copied or is_original(forgotten, event.ts, event.text)):
            forgotten.records.add(hashed(event.id))
    return twins([event for event in events if not forgotten.covers(event)])


def _is_found_again(version: Version) -> bool:
    """Whether it is an untouched proposal of the local miner, which dream will make anew from the joined history."""
    return version.rule is not None and not version.changed and miner_of(version.rule) == lessons.MINER


def _placed(version: Version, placed: Renaming, heirs: dict[str, Event]) -> Version:
    rule = version.rule and citing_heirs(placed.rule(version.rule), heirs)
    return version._replace(rule=rule, names=frozenset(map(placed.marked, version.names)))


def _is_only_barred(record: Record, forgotten: Forgotten) -> bool:
    """Whether it is left out for its project alone, and was not itself forgotten."""
    itself = forgotten.has(record.id) or forgotten.has_session(record.session)
    return not itself and forgotten.covers(record)


def _erase(home: Home, forgotten: Forgotten) -> int:
    doomed = [(record.TABLE, msgspec.to_builtins(record)) for record in stored(home) if forgotten.reaches(record)]
    scopes = {project.id for project in projects.known(home) if forgotten.until(project) == FOR_GOOD}
    if doomed or scopes:
        erase(home, doomed, scopes)
    return len(doomed)
