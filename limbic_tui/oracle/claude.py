"""The back end that runs the person's own `claude -p`, with no tools, hooks, attachments or transcript."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Event
from typing import Any

import msgspec

from limbic_tui.model.text import excerpt
from limbic_tui.oracle.backend import (
    CUT_OFF,
    LATER,
    TOO_LONG,
    Failure,
    Reply,
    Request,
    Usage,
    refused,
    timed_out,
    too_long,
)

# cron's PATH has none of the folders that installers use.
USER_FOLDERS = (
    ".local/bin", ".claude/local", ".npm-global/bin", ".bun/bin", ".volta/bin", ".asdf/shims",
    ".local/share/pnpm", "Library/pnpm", ".nix-profile/bin", "AppData/Roaming/npm", ".nvm/versions/node/*/bin",
    ".local/share/mise/shims", ".local/share/fnm/node-versions/*/installation/bin",
)  # fmt: skip
SYSTEM_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin")
# --safe-mode is the one switch that turns off hooks and CLAUDE.md and still lets every kind of login work.
FLAGS = (
    "-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--strict-mcp-config", "--disable-slash-commands",
    "--output-format", "json", "--max-turns", "1",
)  # fmt: skip
# With --max-turns, these make one run of the client one request, so that limbic's caps count every request.
SETTINGS = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "MAX_STRUCTURED_OUTPUT_RETRIES": "1",
}
LOGIN_HINT = "Run `claude` and log in, or set ANTHROPIC_API_KEY."
STATUS_SECONDS = 20
TICK = 0.1


def find_claude(env: Mapping[str, str]) -> str | None:
    user = Path(env.get("USERPROFILE" if os.name == "nt" else "HOME") or Path.home())
    folders = [str(folder) for pattern in USER_FOLDERS for folder in sorted(user.glob(pattern), reverse=True)]
    found = shutil.which("claude", path=os.pathsep.join(filter(None, [env.get("PATH"), *folders, *SYSTEM_FOLDERS])))
    return found and os.path.abspath(found)


class _Result(msgspec.Struct):
    is_error: bool = False  # API and login errors have the subtype "success"
    subtype: str = ""
    result: str | None = None
    structured_output: Any = None
    errors: list[str] | None = None
    api_error_status: int | None = None
    stop_reason: str | None = None
    total_cost_usd: float | None = None
    usage: Usage = msgspec.field(default_factory=Usage)


class Claude:
    name = "claude"

    def __init__(self, program: str, env: Mapping[str, str], timeout: float) -> None:
        self._program = program
        self._timeout = timeout
        # An npm install starts with `env node`, which lies beside it.
        path = os.pathsep.join([env.get("PATH") or os.defpath, os.path.dirname(program)])
        self._env = {**env, **SETTINGS, "PATH": path}

    def describe(self) -> str:
        return f"claude -p, at {self._program}"

    def problem(self) -> Failure | None:
        try:
            out, _ = _run([self._program, "auth", "status"], "", self._env, STATUS_SECONDS, Event())
            logged_in = json.loads(out)["loggedIn"]
        except (Failure, ValueError, KeyError, TypeError):
            return Failure(f"{self._program} does not say whether it is logged in.", "Try `claude auth status`.")
        return None if logged_in else Failure(f"{self._program} is not logged in.", LOGIN_HINT)

    def call(self, request: Request, stop: Event) -> Reply:
        command = [self._program, *FLAGS, "--model", request.model, "--system-prompt", request.system]
        command += ["--json-schema", json.dumps(request.schema)]
        env = self._env | {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(request.max_tokens)}
        out, err = _run(command, request.message, env, self._timeout, stop)
        return _reply(_result(out, err), request.model)


def _run(command: Sequence[str], text: str, env: Mapping[str, str], seconds: float, stop: Event) -> tuple[str, str]:
    tether = [sys.executable, "-I", "-S", str(Path(__file__).with_name("tether.py")), *command]
    far_end, near_end = os.pipe()
    deadline = time.monotonic() + seconds
    pipe = subprocess.PIPE
    with subprocess.Popen(tether, stdin=far_end, stdout=pipe, stderr=pipe, env=env, start_new_session=True) as child:
        os.close(far_end)
        with contextlib.suppress(BrokenPipeError), open(near_end, "wb") as line:
            line.write(json.dumps(text).encode() + b"\n")
            line.flush()
            while not stop.is_set() and time.monotonic() < deadline:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    out, err = child.communicate(timeout=TICK)
                    return out.decode(errors="replace"), err.decode(errors="replace")
    raise timed_out(seconds)


def _result(out: str, err: str) -> _Result:
    """The result is the last line. A wrapper script may print before it, and a verbose client prints a list."""
    for text in (out, out.strip().rpartition("\n")[2]):
        with contextlib.suppress(ValueError, IndexError, RecursionError, msgspec.ValidationError):
            value = json.loads(text)
            return msgspec.convert(value[-1] if isinstance(value, list) else value, _Result)
    raise Failure(
        f"`claude -p` gave no result: {excerpt(err or out, 200) or 'it printed nothing'}.",
        "Check that `claude` runs, and update it with `claude update`.",
    )


def _reply(result: _Result, model: str) -> Reply:
    said = result.result or " ".join(result.errors or ())
    paid = Reply("", result.usage.tokens_in, result.usage.output_tokens or 0, result.total_cost_usd)
    if result.stop_reason == "max_tokens" or (result.is_error and "output token maximum" in said):
        return msgspec.structs.replace(paid, flaw=CUT_OFF)
    if result.structured_output is not None:
        return msgspec.structs.replace(paid, text=json.dumps(result.structured_output))
    if not result.is_error:  # the model ignored the schema, and may still have written the JSON
        return msgspec.structs.replace(paid, text=said)
    if result.subtype.startswith("error_max_"):
        return paid
    if too_long(result.api_error_status, said):
        return msgspec.structs.replace(paid, flaw=TOO_LONG)
    if result.api_error_status:
        raise refused(result.api_error_status, said, model, LOGIN_HINT)
    if "login" in said.lower():
        raise Failure("`claude` is not logged in.", LOGIN_HINT)
    passing = "connect" in said.lower()
    raise Failure(f"`claude -p` failed: {excerpt(said, 200).rstrip('.')}.", LATER, passing=passing, billed=True)
