"""Reads sessions from opencode's SQLite database, and never writes to it."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.json import Decoder

from limbic_tui.agents.lines import value
from limbic_tui.agents.opencode.rows import Export, Message, MessageInfo, Part, Permission, SessionInfo
from limbic_tui.model.transcript import Reading

_FAMILIES = """
    with recursive family(root, id, changed) as (
        select id, id, time_updated from session where parent_id is null and (?1 = '' or id = ?1)
        union select root, child.id, child.time_updated from session child join family on child.parent_id = family.id
    )"""
_MESSAGE = Decoder(MessageInfo)
_PART = Decoder(Part)
_PERMISSIONS = Decoder(list[Permission])


def last_changes(path: str, session: str = "") -> dict[str, int]:
    """When each session, or one of its subagents, last changed."""
    with _opened(path) as database:
        return dict(database.execute(f"{_FAMILIES} select root, max(changed) from family group by root", (session,)))


def family(path: str, session: str, reading: Reading) -> list[Export]:
    """A session and then its subagents."""
    fields = "session.id, parent_id, directory, cast(permission as blob)"
    query = f"{_FAMILIES} select {fields} from family join session using (id) order by parent_id is not null, id"
    with _opened(path) as database:
        return [
            Export(SessionInfo(id, parent, folder, value(rules or b"", _PERMISSIONS)), _messages(database, id, reading))
            for id, parent, folder, rules in database.execute(query, (session,)).fetchall()
        ]


def _messages(database: sqlite3.Connection, session: str, reading: Reading) -> list[Message]:
    parts: defaultdict[str, list[Part]] = defaultdict(list)
    query = "select message_id, cast(data as blob) from part where session_id = ? order by id"
    for message, data in database.execute(query, (session,)):
        if part := value(data or b"", _PART):
            parts[message].append(part)
        reading.damaged_lines += part is None
    messages = []
    query = "select id, cast(data as blob) from message where session_id = ? order by time_created, id"
    for id, data in database.execute(query, (session,)):
        if info := value(data or b"", _MESSAGE):
            messages.append(Message(info, parts[id]))
        reading.damaged_lines += info is None
    return messages


@contextmanager
def _opened(path: str) -> Iterator[sqlite3.Connection]:
    """Opens the database for reading only.

    Without a write-ahead log the client is not running, and `immutable` keeps SQLite from making one.
    """
    mode = "mode=ro" if os.path.exists(path + "-wal") else "immutable=1&mode=ro"
    try:
        with closing(sqlite3.connect(f"{Path(path).absolute().as_uri()}?{mode}", uri=True)) as database:
            yield database
    except sqlite3.Error as error:
        raise OSError(f"it is not an opencode database that limbic can read ({error})") from error
