"""Drives limbic as a person or an agent does: by its entry point, by the hook's command line and by files."""

import contextlib
import io
import json
import os
import re
import subprocess
import sys
import uuid
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from limbic_tui.cli.main import main

RECORDED = Path(__file__).parent / "recorded"
HOOK_ENTRY = Path(find_spec("limbic_tui").origin).parent / "hook" / "entry.py"
OWN_PROCESS = (sys.executable, "-c", "from limbic_tui.cli.main import main; main()")


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def run(*args, stdout=None):
    out, err = stdout or io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["limbic", *map(str, args)]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            code = main()
        except SystemExit as stop:
            code = stop.code
    return Ran(code or 0, out.getvalue(), err.getvalue())


def printed(*args, codes=(0,)):
    """The JSON document that a command prints."""
    ran = run(*args, "--json")
    assert ran.code in codes and ran.out, f"limbic {' '.join(map(str, args))} exited {ran.code}: {ran.err}"
    return json.loads(ran.out)


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))


def hook(event, folder, session, **fields):
    """Sends one of Claude Code's events to the hook, and returns its `hookSpecificOutput`."""
    payload = {"session_id": session, "cwd": str(folder), "hook_event_name": event, **fields}
    command = [sys.executable, "-I", "-S", HOOK_ENTRY, os.environ["LIMBIC_HOME"], "claude"]
    done = subprocess.run(command, input=json.dumps(payload).encode(), capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout or "{}").get("hookSpecificOutput", {})


def before_command(line, folder, session):
    return hook("PreToolUse", folder, session, tool_name="Bash", tool_input={"command": line}, tool_use_id="t1")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def write_lines(path, rows):
    return write(path, "".join(json.dumps(row) + "\n" for row in rows))


def git(folder, *args):
    subprocess.run(["git", "-C", folder, *args], check=True, capture_output=True)


def repository(folder):
    """A small JavaScript project with one commit."""
    write(folder / "package.json", json.dumps({"scripts": {"test": "vitest", "lint": "eslint ."}}))
    write(folder / "pnpm-lock.yaml", "")
    write(folder / "src/cart.js", "export const total = 0\n")
    git(folder, "init", "-q", "-b", "main")
    git(folder, "remote", "add", "origin", f"git@example.com:acme/{folder.name}.git")
    git(folder, "add", ".")
    git(folder, "commit", "-q", "-m", "Start")
    return folder.resolve()


def proposal(id, text):
    """Writes a proposed rule by hand, in the documented format."""
    write(Path(os.environ["LIMBIC_HOME"], "rules", f"{id}.md"), f"---\nversion: 1\nstatus: proposed\n---\n\n{text}\n")
    return id


class Session:
    """An invented Claude Code transcript. Each method adds rows and returns the session."""

    def __init__(self, id, folder, start):
        self.id, self.folder, self.now, self.rows, self.prompts = id, str(folder), start, [], []

    def prompt(self, text):
        self._row("user", {"content": text})
        self.prompts.append(self.rows[-1]["uuid"])
        return self

    def reply(self, text):
        return self._assistant({"type": "text", "text": text}, "end_turn")

    def command(self, line, output="", fails=False):
        return self._call("Bash", {"command": line}, f"Exit code 1\n{output}" if fails else output, fails)

    def edit(self, path):
        return self._call("Edit", {"file_path": f"{self.folder}/{path}", "old_string": "a", "new_string": "b"})

    def save(self):
        slug = re.sub(r"[^A-Za-z0-9]", "-", self.folder)
        path = write_lines(Path(os.environ["CLAUDE_CONFIG_DIR"], "projects", slug, f"{self.id}.jsonl"), self.rows)
        os.utime(path, (self.now.timestamp(),) * 2)
        return path

    def _call(self, tool, given, output="Done.", fails=False):
        id = f"toolu_{self.id}_{len(self.rows)}"
        self._assistant({"type": "tool_use", "id": id, "name": tool, "input": given}, "tool_use")
        result = {"type": "tool_result", "tool_use_id": id, "content": output, "is_error": fails}
        return self._row("user", {"content": [result]})

    def _assistant(self, block, stop_reason):
        message = {"id": f"msg_{self.id}_{len(self.rows)}", "model": "claude-sonnet-5-6", "content": [block]}
        usage = {"input_tokens": 900, "output_tokens": 240}
        return self._row("assistant", message | {"stop_reason": stop_reason, "usage": usage})

    def _row(self, role, message):
        self.now += timedelta(seconds=3)
        row = {
            "type": role,
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{self.id}/{len(self.rows)}")),
            "parentUuid": self.rows[-1]["uuid"] if self.rows else None,
            "timestamp": self.now.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "message": {"role": role, **message},
        }
        self.rows.append(row | {"cwd": self.folder, "gitBranch": "main", "sessionId": self.id, "entrypoint": "cli"})
        return self


def corrected_session(id, folder, start):
    """A decision, a failing test and its fix, and the correction that the person keeps typing."""
    session = Session(id, folder, start).prompt("We decided to keep prices in whole cents. Add a date picker.")
    session.command("npm install dayjs").edit("src/cart.js").command("pnpm test", "1 failed", fails=True)
    session.edit("src/tax.js").command("pnpm test").command('git commit -m "wip picker"').reply("Added.")
    return session.prompt("no, use pnpm, not npm").command("pnpm add dayjs").reply("Switched.").prompt("thanks")
