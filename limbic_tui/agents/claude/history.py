"""Claude Code's list of prompts, `history.jsonl`. It outlives the transcripts, but has nothing of the agent's side."""

import os
import re
from datetime import timedelta

from msgspec import Struct
from msgspec.json import Decoder

from limbic_tui.agents import lines
from limbic_tui.agents.claude import unwrap
from limbic_tui.agents.conversation import MACHINE, REPEATED, Conversation, derived_id, normal_time
from limbic_tui.model.clock import moment
from limbic_tui.model.transcript import Reading, Source

FILE = "history.jsonl"
# Older lists name no session. A pause this long in one project is taken for the end of one.
PAUSE = timedelta(hours=2)

_COMMAND = re.compile(r"/([\w:.-]+)(?:\s+(.*))?", re.DOTALL)


class _Entry(Struct, rename="camel", gc=False):
    display: str = ""
    timestamp: float | str | None = None
    project: str | None = None
    session_id: str | None = None


_ENTRIES = Decoder(_Entry)


def is_list(path: str) -> bool:
    """Codex keeps a file of the same name, with other fields."""
    return os.path.basename(path) == FILE and os.path.isfile(path) and b'"session_id"' not in lines.head(path, 20)


def read(source: Source) -> Reading:
    reading = Reading()
    sessions: dict[str, Conversation] = {}
    latest: dict[str, Conversation] = {}  # by project: its last session without a name
    seen: set[str] = set()
    for entry in lines.rows(source.path, _ENTRIES, reading):
        ts, project = normal_time(entry.timestamp), entry.project or ""
        id = derived_id(ts, project, entry.display)
        text, command = _for_the_agent(entry.display.strip())
        if id in seen or not (text and ts):
            reading.set_aside[REPEATED if id in seen else MACHINE] += 1
            continue
        seen.add(id)
        name = entry.session_id or _continued(latest.get(project), ts) or f"history-{id}"
        if name not in sessions:
            sessions[name] = Conversation(reading, source.agent, name)
        conversation = sessions[name]
        if not entry.session_id:
            latest[project] = conversation
        conversation.at(ts)
        conversation.place(project)
        conversation.hear(id, text, "history", command)
    reading.transcripts = [session.finish() for session in sessions.values() if session.transcript.turns]
    return reading


def _for_the_agent(display: str) -> tuple[str, str]:
    """The words of an entry, and the slash command that they were given to. `!` runs a line in the shell."""
    if command := _COMMAND.fullmatch(display):
        return (command[2] or "", "/" + command[1]) if unwrap.for_the_agent(command[1]) else ("", "")
    return "" if display.startswith("!") else display, ""


def _continued(last: Conversation | None, ts: str) -> str:
    return last.transcript.session if last and abs(moment(ts) - moment(last.ts)) < PAUSE else ""
