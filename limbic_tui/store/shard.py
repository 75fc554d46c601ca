"""One month of the ledger as a TinyDB database. The file has TinyDB's own layout, so any TinyDB can open it.

Every change goes through TinyDB's tables, in `Shard._replace`. A replay adds to tables of thousands of rows and looks
inside none, so the storage hands TinyDB the stored rows as undecoded bytes. Reading goes straight from those bytes to
records, which is several times quicker than by way of TinyDB's documents.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import force_setattr
from tinydb import TinyDB
from tinydb.storages import Storage

from limbic_tui.model.record import Record
from limbic_tui.store.documents import FORMAT, Damaged, decoded, read_json, too_new
from limbic_tui.store.files import write_atomic

R = TypeVar("R", bound=Record)
Row = dict[str, Any]  # a record as plain data
Changes = Mapping[str, Mapping[str, Record | None]]  # by table and id: the new record, or None to remove it
META = "_format"
_EMPTY = msgspec.Raw(b"{}")


class _Head(msgspec.Struct, gc=False):
    """As much of a row as is needed to find it."""

    id: str
    project: str = ""


class _Tables(dict[str, Any]):
    """Splits a table into rows when TinyDB first asks for it. The others are written back as they were read."""

    def __getitem__(self, name: str) -> Any:
        table = super().__getitem__(name)
        if isinstance(table, msgspec.Raw):
            table = self[name] = decoded(table, dict[int, msgspec.Raw])
        return table


class _AtomicStorage(Storage):
    """Holds changes in memory until `close` replaces the file in one step.

    TinyDB's own storage rewrites the file in place, which a second writer or a kill corrupts.
    """

    def __init__(self, path: Path, tables: Mapping[str, msgspec.Raw]) -> None:
        self._path = path
        self._changed = False
        self._tables: dict[str, Any] = _Tables(tables)

    def read(self) -> dict[str, Any]:
        return self._tables

    def write(self, data: dict[str, Any]) -> None:
        self._tables = data
        self._changed = True

    def close(self) -> None:
        if self._changed:
            write_shard(self._path, self._tables)


class Shard:
    """The file as it was when this was made. Each method raises `Damaged` before it writes, and writes at most once."""

    def __init__(self, path: Path) -> None:
        self._tables = _raw_tables(path)
        self._database = TinyDB(path, self._tables, storage=_AtomicStorage)

    def rows(self) -> list[tuple[str, Row]]:
        """Every row, with the name of its table."""
        return [(name, row) for name in sorted(self._tables) for row in self._rows(name).values()]

    def put(self, changes: Changes) -> None:
        for name, fresh in changes.items():
            outdated = [number for number, head in self._heads(name).items() if head.id in fresh]
            self._replace(name, outdated, msgspec.to_builtins([record for record in fresh.values() if record]))
        self._database.close()

    def remove(self, doomed: Callable[[Row], bool]) -> None:
        for name in self._tables:
            self._replace(name, [number for number, row in self._rows(name).items() if doomed(row)], [])
        self._database.close()

    def move(self, projects: Mapping[str, str]) -> None:
        """Gives the rows of some projects to others."""
        for name in self._tables:
            moving = {number: projects[h.project] for number, h in self._heads(name).items() if h.project in projects}
            rows = self._rows(name) if moving else {}
            self._replace(name, list(moving), [rows[number] | {"project": to} for number, to in moving.items()])
        self._database.close()

    def _replace(self, name: str, numbers: Sequence[int], rows: Sequence[Row]) -> None:
        """Take the rows of these numbers out of a table, and add others at its end."""
        table = self._database.table(name)
        if numbers:
            table.remove(doc_ids=numbers)
        if rows:
            table.insert_multiple(rows)

    def _heads(self, name: str) -> dict[int, _Head]:
        return decoded(self._tables.get(name, _EMPTY), dict[int, _Head])

    def _rows(self, name: str) -> dict[int, Row]:
        rows = decoded(self._tables[name], dict[int, Row])
        if not all("id" in row for row in rows.values()):
            raise Damaged("a record has no id")
        return rows


def write_shard(path: Path, tables: dict[str, Any]) -> None:
    write_atomic(path, msgspec.json.encode({META: {"1": {"version": FORMAT}}} | tables))


def raw_table(path: Path, name: str) -> msgspec.Raw:
    return _raw_tables(path).get(name, _EMPTY)


def records_of(table: msgspec.Raw, kind: type[R]) -> list[R]:
    """Records that have equal values in a `REPEATED` field share one copy of it, to save memory."""
    records = list(decoded(table, dict[int, kind]).values())  # type: ignore[valid-type]
    for name in kind.REPEATED:
        first: dict[object, object] = {}
        for record, value in zip(records, map(attrgetter(name), records), strict=True):
            force_setattr(record, name, first.setdefault(value, value))
    return records


def ids_of(table: msgspec.Raw) -> list[str]:
    return [head.id for head in decoded(table, dict[int, _Head]).values()]


def _raw_tables(path: Path) -> dict[str, msgspec.Raw]:
    """A shard's tables, undecoded. The version is looked at first, since a newer format may have any layout."""
    tables = read_json(path, dict[str, msgspec.Raw])
    if tables is None:
        return {}
    meta = decoded(tables.pop(META, b"{}"), dict[str, dict[str, Any]])
    version = meta.get("1", {}).get("version")
    if not isinstance(version, int):
        raise Damaged("it has no version")
    if version > FORMAT:
        raise too_new(path, version)
    return tables
