"""Packs a home for another machine."""

from collections import defaultdict
from pathlib import Path

from msgspec import Struct

from limbic_tui.decide.identity.lineage import lineages
from limbic_tui.history import projects
from limbic_tui.history.exposures import fold
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.lineages import write_lineages
from limbic_tui.store.pack import Pack, PackedRule, read_pack, write_pack
from limbic_tui.store.rule_format import render
from limbic_tui.store.shard import Row
from limbic_tui.upkeep.migrations import migrate_pack
from limbic_tui.upkeep.move_projects import follow


class Packed(Struct, frozen=True):
    file: str
    records: dict[str, int]
    rules: int


def pack(home: Home, path: Path) -> Packed:
    """Write the home to one file. Settings, caches and the undo journal belong to this machine, and stay behind."""
    if not path.parent.is_dir():
        raise LimbicError(f"There is no folder {path.parent}.", "Create it, or give another place.")
    if path.exists():
        try:
            read_pack(path, migrate_pack)
        except LimbicError as error:
            raise LimbicError(f"{path} is there already, and is not a pack.", "Give another name.") from error
    follow(home)
    projects.identify(home)
    with home.lock():
        fold(home)
        tables: dict[str, list[Row]] = defaultdict(list)
        for table, row in home.ledger.rows():
            tables[table].append(dict(row))
        write_lineages(home, known := lineages(home))
        files = ((rule, known.rules[rule.id]) for rule in home.rules.all())
        rules = [PackedRule(rule.id, render(rule), each.changed, each.names, each.edits) for rule, each in files]
        gone = [PackedRule("", "", each.changed, each.names) for each in known.gone]
        whole = Pack(projects.known(home), tables, [*rules, *gone], read_forgotten(home))
    write_pack(path, whole)
    return Packed(str(path), {table: len(rows) for table, rows in tables.items()}, len(rules))
