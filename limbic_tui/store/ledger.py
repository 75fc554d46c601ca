"""The ledger: tables of records, in one TinyDB shard for each month."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from limbic_tui.model.record import Record
from limbic_tui.store.documents import Damaged, set_aside
from limbic_tui.store.salvage import salvage
from limbic_tui.store.shard import Row, Shard, ids_of, raw_table, records_of, write_shard

R = TypeVar("R", bound=Record)
T = TypeVar("T")
UNDATED = "0000-00"
_MONTH = re.compile(r"\d{4}-\d{2}", re.ASCII)


def month_of(ts: str) -> str:
    return ts[:7] if _MONTH.match(ts) else UNDATED


class _Decoded(NamedTuple):
    stat: tuple[int, ...]  # of the shard
    digest: int  # of the table's bytes
    records: list[Any]


class Ledger:
    """Reading needs no lock, because a shard is only ever replaced whole. A decoded table is kept until it changes."""

    def __init__(self, folder: Path, lock: Callable[[], AbstractContextManager[object]]) -> None:
        self.folder = folder
        self._lock = lock
        self._decoded: dict[tuple[str, str], _Decoded] = {}

    def months(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.json") if _MONTH.fullmatch(path.stem))

    def signature(self) -> tuple[tuple[str, tuple[int, ...]], ...]:
        """Changes whenever anything in the ledger does."""
        return tuple((month, self._stat(month)) for month in self.months())

    def sound_since(self, signature: dict[str, tuple[int, ...]]) -> bool:
        """Opens the shards that changed, which sets a damaged one aside. False if a shard is missing."""
        for month, stat in self.signature():
            if signature.get(month) != stat:
                self._sound(month, partial(Shard, self._path(month)))
        return set(signature) <= set(self.months())

    def all(self, kind: type[R]) -> list[R]:
        """Every record of a table, oldest first."""
        return [record for month in self.months() for record in self.month(kind, month)]

    def each(self, kind: type[R]) -> Iterator[R]:
        """As `all`, for a table that is too large to keep: it is read a month at a time."""
        for month in self.months():
            yield from self._table(kind, month).records

    def ids(self, kind: type[R]) -> set[str]:
        """The ids of a table's records, without decoding their other fields."""

        def read(month: str) -> list[str]:
            known = self._decoded.get((month, kind.TABLE))
            if known and known.stat == self._stat(month):
                return [record.id for record in known.records]
            return ids_of(raw_table(self._path(month), kind.TABLE))

        return {id for month in self.months() for id in self._sound(month, partial(read, month), kind)}

    def month(self, kind: type[R], month: str) -> list[R]:
        table = self._decoded[month, kind.TABLE] = self._table(kind, month)
        return list(table.records)

    def release(self, kind: type[R] | None = None) -> None:
        """Let go of one decoded table or of all, so that a long pass holds only those at hand."""
        self._decoded = {key: kept for key, kept in list(self._decoded.items()) if kind and key[1] != kind.TABLE}

    def put(self, records: Iterable[Record], *, without: Iterable[Record] = ()) -> None:
        """Store records, replacing those of the same id, and remove `without`. Each month changes in one step."""
        changes: dict[str, dict[str, dict[str, Record | None]]] = defaultdict(lambda: defaultdict(dict))
        for record in without:
            changes[month_of(record.ts)][record.TABLE][record.id] = None
        for record in records:
            changes[month_of(record.ts)][record.TABLE][record.id] = record
        if not changes:
            return
        with self._lock():
            for month, tables in changes.items():
                self._with_shard(month, partial(Shard.put, changes=tables))

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Every record of every table as (table, plain data), whatever its type."""
        for month in self.months():
            yield from self._with_shard(month, Shard.rows)

    def remove(self, doomed: Callable[[Row], bool]) -> None:
        """Remove the matching records of every table."""
        with self._lock():
            for month in self.months():
                self._with_shard(month, partial(Shard.remove, doomed=doomed))

    def move(self, projects: dict[str, str]) -> None:
        """Give every record of these projects to the project beside it."""
        with self._lock():
            for month in self.months():
                self._with_shard(month, partial(Shard.move, projects=projects))

    def _path(self, month: str) -> Path:
        return self.folder / f"{month}.json"

    def _stat(self, month: str) -> tuple[int, ...]:
        try:
            stat = self._path(month).stat()
        except OSError:
            return ()
        return (stat.st_ino, stat.st_mtime_ns, stat.st_size)

    def _with_shard(self, month: str, act: Callable[[Shard], T]) -> T:
        return self._sound(month, lambda: act(Shard(self._path(month))))

    def _table(self, kind: type[R], month: str) -> _Decoded:
        """A month's table as records. It is decoded again only if its own bytes changed, not those of another table."""
        stat, known = self._stat(month), self._decoded.get((month, kind.TABLE))

        def read() -> _Decoded:
            table = raw_table(self._path(month), kind.TABLE)
            digest = hash(bytes(table))
            if known and known.digest == digest:
                return known._replace(stat=stat)
            return _Decoded(stat, digest, sorted(records_of(table, kind), key=attrgetter("ts", "id")))

        return known if known and known.stat == stat else self._sound(month, read, kind)

    def _sound(self, month: str, read: Callable[[], T], *kinds: type[Record]) -> T:
        """Calls `read`. If the shard is damaged, a copy is set aside, its whole records are kept, and `read` reruns."""
        try:
            return read()
        except Damaged:
            with self._lock():
                try:
                    return read()
                except Damaged:
                    path = self._path(month)
                    set_aside(path, self.folder.parent, copy=True)
                    write_shard(path, salvage(path.read_bytes(), {kind.TABLE: kind for kind in kinds}))
                    return read()
