"""One month of the ledger as a TinyDB database. The file has TinyDB's own layout, so any TinyDB can open it."""

from collections.abc import Iterable, Mapping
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
META = "_format"
_EMPTY = msgspec.Raw(b"{}")


class _Tables(dict[str, Any]):
    """Decodes a table when TinyDB first asks for it. The others are written back as the bytes that they were."""

    def __getitem__(self, name: str) -> Any:
        table = super().__getitem__(name)
        if isinstance(table, msgspec.Raw):
            table = self[name] = decoded(table, dict[str, dict[str, Any]])
            if not all(key.isdecimal() and "id" in row for key, row in table.items()):
                raise Damaged("a record has no id")
        return table


class ShardStorage(Storage):
    """Holds changes in memory until `close` replaces the file in one step.

    TinyDB's own storage rewrites the file in place, which a second writer or a kill corrupts.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._changed = False
        self._tables: dict[str, Any] = _Tables(_raw_tables(path))

    def read(self) -> dict[str, Any]:
        return self._tables

    def write(self, data: dict[str, Any]) -> None:
        self._tables = data
        self._changed = True

    def close(self) -> None:
        if self._changed:
            write_shard(self._path, self._tables)
            self._changed = False


def write_shard(path: Path, tables: dict[str, Any]) -> None:
    write_atomic(path, msgspec.json.encode({META: {"1": {"version": FORMAT}}} | tables))


def _raw_tables(path: Path) -> dict[str, msgspec.Raw]:
    """The version is looked at first, since a newer format may have any layout."""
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


def open_shard(path: Path) -> TinyDB:
    """Changes reach the disk on `close`, all together."""
    return TinyDB(path, storage=ShardStorage)


def raw_table(path: Path, name: str) -> msgspec.Raw:
    return _raw_tables(path).get(name, _EMPTY)


def records_of(table: msgspec.Raw, kind: type[R]) -> list[R]:
    """Straight into records, which is several times quicker than by way of TinyDB's documents."""
    records = list(decoded(table, dict[int, kind]).values())  # type: ignore[valid-type]
    for name in kind.REPEATED:
        first: dict[object, object] = {}
        for record, value in zip(records, map(attrgetter(name), records), strict=True):
            force_setattr(record, name, first.setdefault(value, value))
    return records


def ids_of(table: msgspec.Raw) -> list[str]:
    return [head.id for head in decoded(table, dict[int, _Head]).values()]


class _Head(msgspec.Struct, gc=False):
    id: str
    project: str = ""


class Rows:
    """A shard's rows as the bytes that they are: a replay adds to tables of thousands, and looks inside none."""

    def __init__(self, path: Path, names: Iterable[str] | None = None) -> None:
        """Reads these tables, or all."""
        self._path = path
        self._tables: dict[str, Any] = dict(_raw_tables(path))
        self._heads: dict[str, dict[int, _Head]] = {}
        for name in list(self._tables) if names is None else names:
            self._heads[name] = decoded(self._tables.setdefault(name, _EMPTY), dict[int, _Head])

    def put(self, changes: Mapping[str, Mapping[str, object]]) -> None:
        """By table and id, the new row or None. New rows are numbered on from the last, as TinyDB would."""
        for name, fresh in changes.items():
            heads, old = self._heads[name], decoded(self._tables[name], dict[int, msgspec.Raw])
            rows: dict[int, object] = {number: row for number, row in old.items() if heads[number].id not in fresh}
            rows.update(enumerate(filter(None, fresh.values()), max(rows, default=0) + 1))
            self._tables[name] = rows
        write_shard(self._path, self._tables)

    def move(self, projects: Mapping[str, str]) -> None:
        """Gives the rows of some projects to others."""
        moving = {name: [n for n, h in heads.items() if h.project in projects] for name, heads in self._heads.items()}
        for name in filter(moving.get, moving):
            rows = self._tables[name] = decoded(self._tables[name], dict[int, msgspec.Raw])
            for number in moving[name]:
                project = projects[self._heads[name][number].project]
                rows[number] = msgspec.Raw(msgspec.json.encode(decoded(rows[number], dict) | {"project": project}))
        if any(moving.values()):
            write_shard(self._path, self._tables)
