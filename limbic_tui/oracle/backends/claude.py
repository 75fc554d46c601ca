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

from limbic_tui.oracle.backends.base import Failure, Reply, Request, timed_out
from limbic_tui.oracle.backends.claude_output import LOGIN_HINT, reply_in
from limbic_tui.oracle.backends.prices import Price

# cron's PATH has none of the folders that installers use.
USER_FOLDERS = (
    ".local/bin", ".claude/local", ".npm-global/bin", ".bun/bin", ".volta/bin", ".asdf/shims",
    ".local/share/pnpm", "Library/pnpm", ".nix-profile/bin", "AppData/Roaming/npm", ".nvm/versions/node/*/bin",
    ".local/share/mise/shims", ".local/share/fnm/node-versions/*/installation/bin",
)  # fmt: skip
SYSTEM_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin")
BEHIND_SHIM = "node_modules/@anthropic-ai/claude-code/bin/claude.exe"
# --safe-mode is the one switch that turns off hooks and CLAUDE.md and still lets every kind of login work.
FLAGS = (
    "-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--strict-mcp-config", "--disable-slash-commands",
    "--output-format", "json", "--verbose", "--max-turns", "1",
)  # fmt: skip
# With --max-turns, these make one run of the client one request, so that limbic's caps count every request.
SETTINGS = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "MAX_STRUCTURED_OUTPUT_RETRIES": "1",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",
}
USE_THE_TOOL = "\nGive that object as the input of the StructuredOutput tool."
STATUS_SECONDS = 20
TICK = 0.1


def find_claude(env: Mapping[str, str]) -> str | None:
    user = Path(env.get("USERPROFILE" if os.name == "nt" else "HOME") or Path.home())
    folders = [str(folder) for pattern in USER_FOLDERS for folder in sorted(user.glob(pattern), reverse=True)]
    found = shutil.which("claude", path=os.pathsep.join(filter(None, [env.get("PATH"), *folders, *SYSTEM_FOLDERS])))
    if found and found.lower().endswith(".cmd"):  # npm's shim runs through cmd.exe, which cuts an argument at a newline
        found = shutil.which(os.path.join(os.path.dirname(found), BEHIND_SHIM)) or found
    return found and os.path.abspath(found)


class Claude:
    name = "claude"
    margin = 2.5  # it checks its budget only after a request, and pays a quarter more to cache the input

    def __init__(self, program: str, env: Mapping[str, str], timeout: float, price: Price) -> None:
        self._program = program
        self._timeout = timeout
        self._price = price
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
        command = [self._program, *FLAGS, "--model", request.model, "--system-prompt", request.system + USE_THE_TOOL]
        # The client asks again after a cut-off answer. Such an answer costs at least this much, which stops it.
        budget = self._price.of(0, request.max_tokens)
        command += [
            "--json-schema",
            json.dumps(request.schema),
            *(["--max-budget-usd", f"{budget:.9f}"] if budget > 0 else []),
        ]
        env = self._env | {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(request.max_tokens)}
        out, err = _run(command, request.message, env, self._timeout, stop)
        return reply_in(out, err, request.model)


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
