"""Invented Claude Code sessions, written into the test's temporary home.

chat = Chat(day=3).prompt("add a cart").command("pip install x").reply("Done.").prompt("no, use uv")
path = chat.save()  # chat.id, chat.prompt_ids

See InventedSession for the rest: edit, read, call, denied, blocked, queued, interrupt, compact, wait, row.
"""

import json
import os
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

from limbic_tui.agents import claude
from limbic_tui.agents.claude.invented import InventedSession

FIRST_DAY = datetime(2026, 3, 2, 9, tzinfo=UTC)


class Chat(InventedSession):
    def __init__(self, id=None, cwd="/w/shop", day=0, start=None, **more):
        super().__init__(id or str(uuid.uuid4()), str(cwd), start or FIRST_DAY + timedelta(days=day), **more)
        self.subagents = {}

    def subagent(self, brief):
        """Starts a subagent, and returns its chat. It is saved with this one."""
        self.call("Agent", {"description": "look around", "prompt": brief})
        name = f"a{len(self.subagents)}"
        self.subagents[name] = Chat(f"{self.id}-{name}", self.cwd, start=self.now, branch=self.branch).prompt(brief)
        return self.subagents[name]

    def fork(self, id=None):
        """A new session that begins with copies of this one's rows."""
        fork = Chat(id, self.cwd, start=self.now + timedelta(hours=1), branch=self.branch)
        fork.rows = [row | {"sessionId": fork.id} for row in self.rows]
        return fork

    def transcript(self):
        """Saves the chat, and returns it as the reader sees it."""
        return claude.read(claude.source_of(self.save())).transcripts[0]

    def save(self):
        """Writes the files, dated by the last row, and returns the path of the session's own."""
        path = self.path(claude.history_folder(os.environ))
        for name, subagent in self.subagents.items():
            marks = {"sessionId": self.id, "isSidechain": True, "agentId": name}
            write_rows(path.with_suffix("") / "subagents" / f"agent-{name}.jsonl", [r | marks for r in subagent.rows])
        write_rows(path, self.rows)
        os.utime(path, (self.now.timestamp(),) * 2)
        return path


def write_rows(path, rows):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
