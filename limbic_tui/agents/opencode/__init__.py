"""opencode's history: `~/.local/share/opencode/opencode.db`, and files written by `opencode export`.

Each session in the database is a source of its own, named `<database>#<session>`.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec.json import Decoder

from limbic_tui.agents import lines
from limbic_tui.agents.conversation import Conversation
from limbic_tui.agents.opencode import database
from limbic_tui.agents.opencode.rows import Export
from limbic_tui.agents.opencode.session import follow
from limbic_tui.core.agent_table import user_folder
from limbic_tui.model.transcript import Reading, Source

NAME = "opencode"

_IN_DATABASE = re.compile(r"(?P<file>.*opencode[^/\\#]*\.db)(?:#(?P<session>[\w-]+))?", re.DOTALL)
_BEFORE_DATABASE = ("storage", "session")  # where older versions kept a file for each session
_EXPORT_START = re.compile(rb'\s*\{\s*"info":\s*\{')
_EXPORT_START_SIZE = 64
_EXPORTS = Decoder(Export)


def history_folder(env: Mapping[str, str]) -> Path:
    """The same on macOS and Windows."""
    return Path(env.get("XDG_DATA_HOME") or Path(user_folder(env), ".local", "share")) / "opencode"


def sources(folder: Path) -> list[Source]:
    found = [Source(NAME, str(path)) for path in sorted(folder.glob("*.json")) if _is_export(path)]
    for path in sorted(folder.glob("opencode*.db")):
        try:
            changes = database.last_changes(str(path))
        except OSError:
            found.append(Source(NAME, str(path)))  # reading it will say what is wrong
        else:
            found += [Source(NAME, f"{path}#{session}", changed=time) for session, time in changes.items()]
    if not any(folder.glob("opencode*.db")) and any(folder.joinpath(*_BEFORE_DATABASE).glob("*/*.json")):
        found.append(Source(NAME, str(folder.joinpath(*_BEFORE_DATABASE))))  # so that replay says it was left out
    return found


def source_of(path: Path) -> Source | None:
    named = _IN_DATABASE.fullmatch(str(path))
    if not named or not os.path.isfile(named["file"]):
        return Source(NAME, str(path)) if _is_export(path) else None
    if not named["session"]:
        return Source(NAME, str(path))
    try:
        changed = database.last_changes(named["file"], named["session"]).get(named["session"])
    except OSError:
        return None
    return Source(NAME, str(path), changed=changed) if changed else None


def read(source: Source) -> Reading:
    reading = Reading()
    if Path(source.path).parts[-2:] == _BEFORE_DATABASE:
        raise OSError("these sessions are in an older form; save them with `opencode export`")
    if named := _IN_DATABASE.fullmatch(source.path):
        for session in [named["session"]] if named["session"] else database.last_changes(named["file"]):
            _add(database.family(named["file"], session, reading), reading)
    else:
        _add(lines.document(source.path, _EXPORTS, reading), reading)
    return reading


def _add(family: list[Export], reading: Reading) -> None:
    conversations = [Conversation(reading, NAME, e.info.id, e.info.id if e.info.parent else "") for e in family]
    for export, conversation in zip(family, conversations, strict=True):
        follow(export, conversation)
    if conversations and not conversations[0].subagent:
        transcript = conversations[0].finish(conversations[1:])
        if transcript.turns or transcript.headless:
            reading.transcripts.append(transcript)


def _is_export(path: Path) -> bool:
    return path.suffix == ".json" and bool(_EXPORT_START.match(lines.head(str(path), _EXPORT_START_SIZE)))
