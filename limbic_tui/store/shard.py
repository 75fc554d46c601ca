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
        stored = read_json(path, dict[str, Any])
        self._tables: Tables = {} if stored is None else _checked(path, stored)

    def read(self) -> Tables:
        return self._tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self._tables = data
        self._changed = True

    def close(self) -> None:
        if self._changed:
            write_atomic(self._path, msgspec.json.encode({META: {"1": {"version": FORMAT}}} | self._tables))
            self._changed = False


def _checked(path: Path, stored: dict[str, Any]) -> Tables:
    """The version is looked at first, since a newer format may have any layout."""
    try:
        version = stored.pop(META)["1"]["version"]
        if version > FORMAT:
            raise too_new(path, version)
        sound = all(key.isdecimal() and row["id"] for rows in stored.values() for key, row in rows.items())
    except (KeyError, TypeError, AttributeError) as error:
        raise Damaged("it is not a versioned set of tables") from error
    if not sound:
        raise Damaged("a record has no id")
    return stored


def open_shard(path: Path) -> TinyDB:
    """Changes reach the disk on `close`, all together."""
    return TinyDB(path, storage=ShardStorage)
