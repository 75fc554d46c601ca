"""Answers an SQL query from a copy of the tables in memory, so that no query can reach a file."""

import json
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from limbic_tui.api.views import Json
from limbic_tui.api.views.tables import TABLES
from limbic_tui.memory.caller import by_agent
from limbic_tui.memory.screen import screen_of
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.text import count, one_line, printable
from limbic_tui.store.home import Home

# Each limit is far above what an honest question about years of history needs.
SECONDS = 3.0
MOST_CHARACTERS = 50_000_000  # of a whole answer
LONGEST_VALUE = 250_000  # bytes; SQLite cannot be interrupted while it searches one value for another
MOST_MEMORY = 500_000_000  # bytes
SHOWN_ROWS = 500  # a longer table is slow to lay out, and nobody reads it
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_ONLY_READS = "SQL only reads here. Give one SELECT."
_NARROW = "Narrow it with WHERE or LIMIT, and check that each join has its condition."

Cell = str | int | float | None


class Answer(NamedTuple):
    columns: list[str]
    rows: Sequence[Sequence[Cell]]

    def view(self) -> list[Json]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    @property
    def is_cut(self) -> bool:
        return len(self.rows) > SHOWN_ROWS

    def text_rows(self) -> list[list[str]]:
        """The rows that a person is shown. Numbers stay as SQLite gives them, since one may be a year or a port."""
        return [["" if cell is None else one_line(str(cell)) for cell in row] for row in self.rows[:SHOWN_ROWS]]

    def size(self) -> str:
        return count(len(self.rows), "row") + (f", of which these are the first {SHOWN_ROWS}" if self.is_cut else "")


def listing() -> Answer:
    """The tables, each with what its rows stand for and its columns."""
    return Answer(["table", "row", "columns"], [(name, t.row, ", ".join(t.columns)) for name, t in TABLES.items()])


def run(home: Home, query: str) -> Answer:
    """Raises LimbicError for a query that is wrong, would write, or runs away."""
    query = printable(query)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        _fill(database, home, [name for name in TABLES if name in query.lower()])
        _confine(database)
        timer = threading.Timer(SECONDS, database.interrupt)
        timer.start()
        try:
            return _answer(database.execute(query))
        except MemoryError as error:
            raise LimbicError("The query was stopped: it needs too much memory.", _NARROW) from error
        except sqlite3.Error as error:
            raise _refusal(error) from error
        finally:
            timer.cancel()
            timer.join()


def _fill(database: sqlite3.Connection, home: Home, wanted: list[str]) -> None:
    """Makes every table, and reads the rows of those that are wanted."""
    screen = screen_of(home) if by_agent(home) else None
    for name, table in TABLES.items():
        database.execute(f"CREATE TABLE {name} ({', '.join(map(json.dumps, table.columns))})")
        if name in wanted:
            rows = ([_stored(row[column]) for column in table.columns] for row in table.rows(home, screen))
            database.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(table.columns))})", rows)


def _stored(value: object) -> object:
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else value


def _confine(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA temp_store = MEMORY")  # a large sort would otherwise put prompts in a temporary file
    database.execute(f"PRAGMA hard_heap_limit = {MOST_MEMORY}")
    database.execute("SELECT * FROM json_each('[]'), json_tree('[]')")  # SQLite counts their first use as a write
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
    database.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
    database.text_factory = lambda data: data.decode(errors="replace")


def _answer(cursor: sqlite3.Cursor) -> Answer:
    if cursor.description is None:
        raise LimbicError(_ONLY_READS)
    rows, characters = [], 0
    for row in cursor:
        rows.append([cell.hex() if isinstance(cell, bytes) else cell for cell in row])
        characters += len(str(row))
        if characters > MOST_CHARACTERS:
            raise LimbicError("The query was stopped: its answer is too large.", _NARROW)
    return Answer(_distinct([column[0] for column in cursor.description]), rows)


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and a JSON object would keep only the last: the second is `name:2`."""
    return [f"{name}:{names[:at].count(name) + 1}" if name in names[:at] else name for at, name in enumerate(names)]


def _refusal(error: sqlite3.Error) -> LimbicError:
    code = getattr(error, "sqlite_errorcode", None)  # what Python refuses by itself has none
    if code == sqlite3.SQLITE_AUTH or "not authorized" in str(error):
        return LimbicError(_ONLY_READS, "Commands such as `limbic forget` and `limbic accept` make changes.")
    if code == sqlite3.SQLITE_INTERRUPT:
        return LimbicError(f"The query was stopped after {SECONDS:g} seconds.", _NARROW)
    return LimbicError(f"The query failed: {str(error).rstrip('.')}.", "With no query you get the tables and columns.")
