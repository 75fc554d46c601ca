"""Codex's history: `$CODEX_HOME/sessions/YYYY/MM/DD/rollout-<time>-<id>.jsonl`, one file for each agent."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from limbic_tui.agents import lines
from limbic_tui.agents.codex.rows import ROWS
from limbic_tui.agents.codex.session import UUID_LENGTH, Session
from limbic_tui.agents.conversation import Conversation
from limbic_tui.agents.files import files_under, name_of, user_folder
from limbic_tui.model.transcript import Reading, Source

NAME = "codex"
TITLE = "Codex"

# A rollout names its parent before its instructions, which are long.
_HEAD_SIZE = 2048
_PARENT = re.compile(rb'"parent_thread_id": ?"([\w-]+)"')


def history_folder(env: Mapping[str, str]) -> Path:
    return Path(env.get("CODEX_HOME") or user_folder(env) / ".codex").expanduser() / "sessions"


def sources(folder: Path) -> list[Source]:
    archived = files_under(folder.with_name("archived_sessions"), ".jsonl") if folder.name == "sessions" else []
    files = [path for path in files_under(folder, ".jsonl") + archived if _is_rollout(path)]
    by_id = {name_of(path)[-UUID_LENGTH:]: path for path in files}
    parents = {path: by_id.get(_parent(path)) for path in files}
    parts: dict[str, list[str]] = {}
    for path in files:
        line = [path]
        while (parent := parents[line[-1]]) and parent not in line:
            line.append(parent)
        parts.setdefault(line[-1], []).extend(line[:1] if len(line) > 1 else [])
    return [Source(NAME, path, tuple(found)) for path, found in parts.items()]


def source_of(path: Path) -> Source | None:
    if path.suffix != ".jsonl" or not _is_rollout(str(path)):
        return None
    folder = next((parent for parent in path.parents[:4] if parent.name == "sessions"), None)
    family = (source for source in (sources(folder) if folder else ()) if str(path) in (source.path, *source.parts))
    return next(family, Source(NAME, str(path)))


def read(source: Source) -> Reading:
    reading = Reading()
    main = _follow(source.path, reading)
    subagents = [_follow(part, reading, subagent=True) for part in source.parts if os.path.exists(part)]
    transcript = main.finish(subagents)
    if not main.subagent and (transcript.turns or transcript.headless):
        reading.transcripts.append(transcript)
    return reading


def _follow(path: str, reading: Reading, subagent: bool = False) -> Conversation:
    session = Session(reading, NAME, name_of(path))
    if subagent:
        session.conversation.subagent = session.conversation.transcript.session
    for row in lines.rows(path, ROWS, reading):
        session.follow(row)
    return session.conversation


def _is_rollout(path: str) -> bool:
    return os.path.basename(path).startswith("rollout-")


def _parent(path: str) -> str:
    named = _PARENT.search(lines.head(path, _HEAD_SIZE).partition(b"\n")[0])
    return named[1].decode() if named else ""
