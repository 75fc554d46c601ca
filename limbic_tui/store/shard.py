"""One month of the ledger as a TinyDB database. The file has TinyDB's own layout, so any TinyDB can open it."""

from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

from limbic_tui.store.documents import FORMAT, Damaged, read_json, too_new
from limbic_tui.store.files import write_atomic

Tables = dict[str, dict[str, dict[str, Any]]]
META = "_format"


class ShardStorage(Storage):
    """Holds changes in memory until `close` replaces the file in one step.

    TinyDB's own storage rewrites the file in place, which a second writer or a kill corrupts.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._changed = False
        stored = read_json(path, Tables)
        self._tables: Tables = stored or {}
        version = FORMAT if stored is None else self._tables.pop(META, {}).get("1", {}).get("version")
        if not isinstance(version, int):
            raise Damaged("it has no version")
        if version > FORMAT:
            raise too_new(path, version)
        if not all(key.isdecimal() and "id" in row for rows in self._tables.values() for key, row in rows.items()):
            raise Damaged("a record has no id")

    def read(self) -> Tables:
        return self._tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self._tables = data
        self._changed = True

    def close(self) -> None:
        if self._changed:
            write_atomic(self._path, msgspec.json.encode({META: {"1": {"version": FORMAT}}} | self._tables))
            self._changed = False


def open_shard(path: Path) -> TinyDB:
    """Changes reach the disk on `close`, all together."""
    return TinyDB(path, storage=ShardStorage)
