"""Codex's history: `$CODEX_HOME/sessions/YYYY/MM/DD/rollout-<time>-<id>.jsonl`, one file for each agent.

Codex may compress an old rollout into `.jsonl.zst`.
"""

import os
import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path

from limbic_tui.agents import lines
from limbic_tui.agents.codex.rows import ROWS
from limbic_tui.agents.codex.session import UUID_LENGTH, Session
from limbic_tui.agents.conversation import Conversation
from limbic_tui.agents.files import files_under, name_of, named_in_head
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.transcript import Reading, Source

NAME = "codex"

_ENDINGS = (".jsonl", f".jsonl{lines.COMPRESSED}")
_PARENT = re.compile(rb'"parent_thread_id": ?"([\w-]+)"')


def history_folder(env: Mapping[str, str]) -> Path:
    return Path(TABLE[NAME].folder(env), "sessions")


def sources(folder: Path) -> list[Source]:
    archived = files_under(folder.with_name("archived_sessions"), *_ENDINGS) if folder.name == "sessions" else []
    return _grouped(files_under(folder, *_ENDINGS) + archived)


def source_of(path: Path) -> Source | None:
    if not path.name.endswith(_ENDINGS) or not _is_rollout(str(path)):
        return None
    plain = str(path).removesuffix(lines.COMPRESSED)  # it may have been packed or unpacked since it was named
    path = Path(next(filter(os.path.exists, (plain, plain + lines.COMPRESSED)), path))
    beside = {str(path), *(file for folder in _days_of(path) for file in files_under(folder, *_ENDINGS))}
    return next(source for source in _grouped(sorted(beside)) if str(path) in (source.path, *source.parts))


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


def _grouped(paths: list[str]) -> list[Source]:
    """Each rollout with those of its subagents, and of theirs. Of one that is there in both forms, the plain one."""
    stale = {path + lines.COMPRESSED for path in paths}
    files = [path for path in paths if _is_rollout(path) and path not in stale]
    by_id = {name_of(path)[-UUID_LENGTH:]: path for path in files}
    parents = {path: by_id.get(named_in_head(path, _PARENT)) for path in files}
    parts: dict[str, list[str]] = {}
    for path in files:
        line = [path]
        while (parent := parents[line[-1]]) and parent not in line:
            line.append(parent)
        parts.setdefault(line[-1], []).extend(line[:1] if len(line) > 1 else [])
    return [Source(NAME, path, tuple(found)) for path, found in parts.items()]


def _days_of(path: Path) -> list[Path]:
    """The folders in which a rollout's subagents may lie: those of the days from its start to its last change."""
    first = path.parts[-4:-1]
    if len(first) < 3 or not "".join(first).isdigit():
        return [path.parent]
    try:
        last = (datetime.fromtimestamp(path.stat().st_mtime) + timedelta(days=1)).strftime("%Y %m %d").split()
    except OSError:
        return []
    months = [month for month in path.parents[3].glob("*/*") if first[:2] <= month.parts[-2:] <= tuple(last[:2])]
    return [path.parent, *(day for month in months for day in month.glob("*") if first < day.parts[-3:] <= tuple(last))]
