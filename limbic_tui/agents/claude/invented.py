"""Writes invented sessions in Claude Code's format, for the demo and for tests."""

import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Self

import msgspec

from limbic_tui.core.repo import slug
from limbic_tui.model.clock import stamp

MODEL = "claude-sonnet-5-6"
_REFUSAL = "The user doesn't want to proceed with this tool use. The tool use was rejected."


class InventedSession:
    """Each method adds rows, moves the clock on and returns the session, so that calls chain."""

    def __init__(self, id: str, cwd: str, start: datetime, branch: str = "main", model: str = MODEL) -> None:
        self.id, self.cwd, self.branch, self.model = id, cwd, branch, model
        self.now = start.astimezone(UTC)
        self.rows: list[dict[str, Any]] = []
        self.prompt_ids: list[str] = []

    @property
    def next_call(self) -> str:
        """The id that a tool call made now would have."""
        return f"toolu_{self.id}_{len(self.rows)}"

    def wait(self, seconds: float) -> Self:
        self.now += timedelta(seconds=seconds)
        return self

    def row(self, type: str, **fields: Any) -> Self:
        """Any row, with the fields that all rows have."""
        id = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{self.id}/{len(self.rows)}"))
        parent = self.rows[-1].get("uuid") if self.rows else None
        place = {"cwd": self.cwd, "gitBranch": self.branch, "sessionId": self.id, "entrypoint": "cli"}
        self.rows.append(
            {"parentUuid": parent, "type": type, "uuid": id, "timestamp": stamp(self.now), **place, **fields}
        )
        return self.wait(3)

    def prompt(self, text: str, **fields: Any) -> Self:
        return self.row("user", message={"role": "user", "content": text}, **fields)._typed()

    def queued(self, text: str) -> Self:
        """A message typed while the agent worked."""
        return self.row(
            "attachment", attachment={"type": "queued_command", "prompt": text, "commandMode": "prompt"}
        )._typed()

    def reply(self, text: str, final: bool = True) -> Self:
        return self._assistant({"type": "text", "text": text}, "end_turn" if final else "tool_use")

    def call(self, tool: str, given: dict[str, Any], output: str = "", error: bool = False) -> Self:
        id = self.next_call
        self._assistant({"type": "tool_use", "id": id, "name": tool, "input": given}, "tool_use")
        result = {"type": "tool_result", "tool_use_id": id, "content": output, "is_error": error}
        return self.row("user", message={"role": "user", "content": [result]})

    def command(self, line: str, output: str = "", fails: bool = False) -> Self:
        return self.call("Bash", {"command": line}, f"Exit code 1\n{output}" if fails else output, fails)

    def edit(self, path: str, new: str = "x = 2", old: str = "x = 1") -> Self:
        return self.call("Edit", {"file_path": self.full(path), "old_string": old, "new_string": new}, "Updated.")

    def read(self, path: str) -> Self:
        return self.call("Read", {"file_path": self.full(path)}, "1\t…")

    def denied(self, line: str, feedback: str = "") -> Self:
        """A command that the person refused, perhaps saying why."""
        said = f" To tell you how to proceed, the user said:\n{feedback}" if feedback else ""
        self.call("Bash", {"command": line}, _REFUSAL + said, error=True)
        return self._typed() if feedback else self

    def blocked(self, line: str, reason: str) -> Self:
        """A command that a hook refused."""
        return self.call("Bash", {"command": line}, f"PreToolUse:Bash hook error: {reason}", error=True)

    def interrupt(self) -> Self:
        content = [{"type": "text", "text": "[Request interrupted by user]"}]
        return self.row("user", message={"role": "user", "content": content})

    def compact(self) -> Self:
        summary = {"role": "user", "content": "This session is being continued from a previous conversation."}
        return self.row("system", subtype="compact_boundary").row("user", message=summary, isCompactSummary=True)

    def full(self, path: str) -> str:
        return path if path.startswith("/") else f"{self.cwd}/{path}"

    def path(self, projects: Path) -> Path:
        return projects / slug(self.cwd) / f"{self.id}.jsonl"

    def write(self, projects: Path) -> Path:
        path = self.path(projects)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.Encoder().encode_lines(self.rows))
        return path

    def _assistant(self, block: dict[str, Any], stop_reason: str) -> Self:
        size = len(self.rows)
        usage = {"input_tokens": 900, "cache_read_input_tokens": 14_000 + 600 * size, "output_tokens": 240}
        message = {"id": f"msg_{self.id}_{size}", "role": "assistant", "model": self.model, "content": [block]}
        return self.row("assistant", message={**message, "stop_reason": stop_reason, "usage": usage})

    def _typed(self) -> Self:
        self.prompt_ids.append(self.rows[-1]["uuid"])
        return self
