"""Codex's tool calls and their results. One call may be recorded three times: as a call, a result and an event."""

import re
from collections import deque
from typing import Any
from urllib.parse import unquote

from msgspec.json import Decoder

from limbic_tui.agents.codex.rows import Change, Payload
from limbic_tui.agents.conversation import Conversation
from limbic_tui.agents.lines import value
from limbic_tui.agents.output import ends_of
from limbic_tui.core.step import Step
from limbic_tui.core.tools import diff_step, patch_steps, steps_of

OBJECT = Decoder(dict[str, Any])
# An event comes within a few calls of the script that caused it. Some clients write none, so the wait must end.
AWAITED = 200

_STRING = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`"""
# Newer models call tools from JavaScript. Strings are matched whole, so that nothing inside one is taken for a call.
_SCRIPTED = re.compile(rf"""(["']?\b(?:cmd|command)\b["']?\s*:\s*)?({_STRING})""", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_TEXT = Decoder(str)
_EXIT = re.compile(r'^(?:Exit code:|Process exited with code) (-?\d+)|"exit_code": ?(-?\d+)', re.MULTILINE)
_RUNNING = re.compile(r"^(?:Process|Script) running with (?:session|cell) ID (\w+)", re.MULTILINE)
_REFUSED = re.compile(r"(?P<blocked>blocked by PreToolUse hook)|(?P<denied>rejected by (?:the )?user)")
_FAILED = ("Script failed", "apply_patch verification failed", "failed ", "exec_command failed", "execution error")
_UNFINISHED = "aborted"


class Calls:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._running: dict[str, str] = {}  # by process: the call that started it
        self._polls: dict[str, str] = {}  # by a call that waits for a process: the call that started it
        self._scripted: deque[Step] = deque(maxlen=AWAITED)  # read from a script, and not yet met as an event

    def begin(self, id: str, name: str, given: Any) -> None:
        if name == "exec" and isinstance(given, str):
            steps = _script_steps(given)
            self._scripted += steps
        elif isinstance(given, dict) and name in ("write_stdin", "wait"):
            self._polls[id] = self._running.get(str(given.get("session_id", given.get("cell_id"))), "")
            return
        else:
            steps = steps_of(name, given if isinstance(given, dict) else {"input": given})
        self._conversation.call(id, steps or [Step("other", tool=name)])

    def result(self, payload: Payload) -> None:
        id = self._polls.pop(payload.call_id or "", payload.call_id or "")
        steps = [step for step in self._conversation.calls.get(id, ()) if not step.outcome or not step.output]
        if not steps:
            return
        text = ends_of(payload.output)
        header, _, printed = text.partition("\nOutput:\n")
        if running := " running with " in header and _RUNNING.search(header):
            self._running[running[1]] = id
            return
        outcome = _outcome(header, printed)
        for step in steps:
            step.outcome = step.outcome or outcome
            if step.kind == "command" or step.outcome in ("failed", "blocked"):
                step.output = (printed or header).strip()

    def event(self, id: str, event: Payload) -> None:
        """A command or a patch that has run. The event knows its outcome better than the call's result does."""
        failed = event.exit_code or event.success is False or event.status == "failed"
        outcome = "denied" if event.status == "declined" else "failed" if failed else "ok"
        steps = self._conversation.calls.get(id) or self._merged(id, _event_steps(event))
        for step in steps:
            step.outcome, step.output = outcome, ends_of(event.aggregated_output) or step.output

    def _merged(self, id: str, steps: list[Step]) -> list[Step]:
        """Each step as it was already read from a script; those that no script showed are added."""
        known, new = [], []
        for step in steps:
            twin = next((other for other in reversed(self._scripted) if _same(other, step)), None)
            if twin:
                self._scripted.remove(twin)
                known.append(twin)
            else:
                new.append(step)
        if new:
            self._conversation.call(id, new)
        return known + new


def _outcome(header: str, printed: str) -> str:
    by_script = header.startswith("Script ")
    code = _exit_code(header) or (_exit_code(printed) if by_script else None)
    if code and not header.startswith("Script failed"):
        return "failed" if int((code[1] or code[2])[:9]) else "ok"
    if refused := _REFUSED.search(printed if header.startswith("Script failed") else header):
        return refused.lastgroup or ""
    return "failed" if header.startswith(_FAILED) else "" if _UNFINISHED in header[:40] else "ok"


def _exit_code(text: str) -> re.Match[str] | None:
    return _EXIT.search(text) if "code" in text else None  # the pattern alone takes many times as long


def _script_steps(script: str) -> list[Step]:
    steps = []
    for key, literal in _SCRIPTED.findall(script):
        if key:
            steps += steps_of("exec_command", {"cmd": _unquoted(literal)})
        elif "*** Begin Patch" in literal[:30]:
            steps += patch_steps("apply_patch", _unquoted(literal))
    return steps


def _unquoted(literal: str) -> str:
    return value(literal, _TEXT) or _ESCAPE.sub(lambda found: _ESCAPES.get(found[1], found[1]), literal[1:-1])


def _event_steps(event: Payload) -> list[Step]:
    if event.changes is not None:
        return [_change_step(path, change) for path, change in event.changes.items()]
    folder = event.cwd or ""
    if folder.startswith("file://"):
        folder = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(folder.removeprefix("file://")))
    return steps_of("exec_command", {"cmd": event.command, "workdir": folder})


def _change_step(path: str, change: Change) -> Step:
    if change.unified_diff is not None:
        hunks = change.unified_diff[max(change.unified_diff.find("@@"), 0) :]
        return diff_step("apply_patch", path, hunks.split("\n"))
    added, removed = ("", change.content) if change.type == "delete" else (change.content, "")
    return Step("edit", tool="apply_patch", path=path, text=added or "", removed=removed or "")


def _same(scripted: Step, event: Step) -> bool:
    """A script names a file as the agent wrote it, an event by its full path."""
    return scripted.kind == event.kind and scripted.command == event.command and event.path.endswith(scripted.path)
