"""Claude Code's history: `<config>/projects/<folder>/<session>.jsonl`, and the files of each session's subagents."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from limbic_tui.agents import lines
from limbic_tui.agents.claude import history
from limbic_tui.agents.claude.rows import BOOKKEEPING, ROWS
from limbic_tui.agents.claude.session import Session
from limbic_tui.agents.conversation import UNKNOWN, Conversation
from limbic_tui.agents.files import files_under, name_of, named_in_head
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.transcript import Reading, Source

NAME = "claude"

_FOLLOWED = frozenset(("user", "assistant", "attachment", "system", "queue-operation"))
_OTHER_AGENTS = re.compile("|".join(row.transcript_pattern for row in TABLE.values() if row.transcript_pattern))
_SESSION = re.compile(rb'"sessionId": ?"([\w-]+)"')


def history_folder(env: Mapping[str, str]) -> Path:
    return Path(TABLE[NAME].folder(env), "projects")


def sources(folder: Path) -> list[Source]:
    found = _grouped([path for path in files_under(folder, ".jsonl") if _is_transcript(path)])
    listed = (folder.parent if folder.name == "projects" else folder) / history.FILE
    return found + ([Source(NAME, str(listed))] if history.is_list(str(listed)) else [])


def source_of(path: Path) -> Source | None:
    if history.is_list(str(path)):
        return Source(NAME, str(path))
    if path.suffix != ".jsonl" or not _is_transcript(str(path)):
        return None
    main = Path(_parent(str(path)) or path)
    beside = [str(file) for file in main.parent.glob("agent-*.jsonl")]
    files = {str(path), *beside, *files_under(main.with_suffix(""), ".jsonl"), *([str(main)] if main.is_file() else [])}
    return next(source for source in _grouped(sorted(files)) if str(path) in (source.path, *source.parts))


def read(source: Source) -> Reading:
    if os.path.basename(source.path) == history.FILE:
        return history.read(source)
    reading = Reading()
    sessions: dict[tuple[str, str], Session] = {}
    _follow(source.path, sessions, reading)
    for part in source.parts:
        try:
            _follow(part, sessions, reading)
        except FileNotFoundError:
            continue  # the client cleaned it up since it was listed
    mains = {id: session for (id, subagent), session in sessions.items() if not subagent}
    subagents = defaultdict(list)
    for (id, subagent), session in sessions.items():
        if subagent and mains:
            subagents[id if id in mains else next(reversed(mains))].append(session.conversation)
    transcripts = [session.finish(subagents[id]) for id, session in mains.items()]
    reading.transcripts = [transcript for transcript in transcripts if transcript.turns or transcript.headless]
    return reading


def _follow(path: str, sessions: dict[tuple[str, str], Session], reading: Reading) -> None:
    """Hands each row of a file to its session.

    A file may hold several sessions, and in version 1.0 their subagents too.
    """
    id = name_of(path)
    whole_file = id.removeprefix("agent-") if _is_subagent(path) else ""
    for row in lines.rows(path, ROWS, reading):
        if row.type not in _FOLLOWED:
            if row.type not in BOOKKEEPING:
                reading.set_aside[UNKNOWN] += 1
            continue
        if row.attachment and row.attachment.type != "queued_command":
            continue  # the client's context, and the text of hooks, limbic's among them
        id = row.session_id or id
        key = (id, (row.agent_id or whole_file or "sidechain") if row.is_sidechain else whole_file)
        session = sessions.get(key)
        if session is None:
            session = sessions[key] = Session(Conversation(reading, NAME, *key))
        session.follow(row)


def _grouped(files: list[str]) -> list[Source]:
    """A subagent's file whose session is gone stands alone, and holds no session."""
    parts: dict[str, list[str]] = {path: [] for path in files if not _is_subagent(path)}
    for path in files:
        if path not in parts:
            parent = _parent(path)
            if parent in parts:
                parts[parent].append(path)
            else:
                parts[path] = []
    return [Source(NAME, path, tuple(found)) for path, found in parts.items()]


def _is_subagent(path: str) -> bool:
    folder, name = os.path.split(path)
    return (
        name.startswith("agent-") or os.path.basename(folder) == "subagents" or f"subagents{os.sep}workflows" in folder
    )


def _parent(path: str) -> str:
    """The transcript of the session that a subagent's file belongs to, or "" for any other file."""
    if not _is_subagent(path):
        return ""
    session, nested, _ = path.rpartition(f"{os.sep}subagents{os.sep}")
    if nested:
        return session + ".jsonl"
    named = named_in_head(path, _SESSION)
    return os.path.join(os.path.dirname(path), named + ".jsonl") if named else ""


def _is_transcript(path: str) -> bool:
    """Claude Code's names have no fixed form, so this rules out the other agents' instead."""
    return os.path.basename(path) != history.FILE and not _OTHER_AGENTS.search(path)
