"""What differs on Windows and macOS. These tests run on any system, and some can fail only on Windows."""

import json
import os
import subprocess
import sys
import threading

import pytest

from limbic_tui.agents.claude.caller import BEHIND_SHIM
from limbic_tui.console.flows.edit import editor_command
from limbic_tui.deliver.building.command import as_agents_run, hook_entry
from limbic_tui.model.errors import LimbicError
from limbic_tui.oracle.backends import client
from limbic_tui.store import files
from tests.builders import Chat
from tests.hook.driver import Agent, context, repository, run


def test_hooks_that_append_side_by_side_lose_no_line(user):
    code = "import sys, limbic_tui.core.hook_files.writing as f\n"
    code += "for _ in range(500): f.append(sys.argv[1], b'0123456789\\n')"
    hooks = [subprocess.Popen([sys.executable, "-c", code, user / "log"]) for _ in range(4)]
    assert [hook.wait(60) for hook in hooks] == [0] * 4
    assert (user / "log").read_bytes() == b"0123456789\n" * 2000


def test_a_file_is_replaced_while_it_is_being_read(user):
    (user / "brief").write_bytes(b"old")
    reader = threading.Timer(0.1, (user / "brief").open("rb").close)
    reader.start()
    files.write_atomic(user / "brief", b"new")
    reader.join()
    assert (user / "brief").read_bytes() == b"new"


def test_a_file_that_stays_busy_is_given_up_on(user, monkeypatch):
    tries = []

    def busy(*paths):
        tries.append(paths)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(files, "BUSY_WAIT", 0.3)
    monkeypatch.setattr(os, "replace", busy)
    with pytest.raises(LimbicError, match="Access is denied"):
        files.write_atomic(user / "brief", b"new")
    assert len(tries) > 1 and not list(user.iterdir())


def test_an_editor_may_be_a_quoted_windows_path():
    program = r"C:\Program Files\My Editor\edit.exe"
    assert editor_command(f'"{program}" --wait', windows=True) == [program, "--wait"]
    assert editor_command(r"C:\tools\edit.exe", windows=True) == [r"C:\tools\edit.exe"]


def test_claude_is_run_without_npms_batch_file(user, monkeypatch):
    shim = str(user / "claude.CMD")
    monkeypatch.setattr(client.shutil, "which", lambda name, path=None: shim if name == "claude" else name)
    assert client.find_client("claude", {}) == str(user / BEHIND_SHIM)


@pytest.mark.slow
def test_the_whole_loop_needs_no_default_encoding(user, home):
    """Python is told to fail wherever limbic leaves an encoding to the system."""
    folder = repository(user / "Mes projets" / "été")
    for day in range(2):
        chat = Chat(cwd=folder, day=day).prompt("add a café menu").command("npm install x").reply("Done.")
        chat.prompt("no. From now on, always use pnpm in this repo, never npm").reply("Noted → done.").save()

    def limbic(*words):
        strict = ["-X", "warn_default_encoding", "-W", "always::EncodingWarning"]
        env = os.environ | {"PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
        command = [sys.executable, *strict, "-m", "limbic_tui", *words, "--json"]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=120)
        warned = [line for line in done.stderr.splitlines() if b"EncodingWarning" in line and b"limbic_tui" in line]
        assert (done.returncode, warned) == (0, []), done.stdout + done.stderr
        return json.loads(done.stdout)

    limbic("replay", "--dream")
    rule = limbic("accept", limbic("rules")[0]["id"], "--holdout", "never")
    limbic("install", "--write", "--yes")
    assert limbic("doctor")["ok"]
    limbic("retain", "Le café → 完")
    assert limbic("recall", "café")[0]["text"] == "Le café → 完"
    for name in ("claude", "codex"):
        command = as_agents_run(hook_entry(name, str(home.path)))
        started = run(command, Agent(home, folder, name).payload("SessionStart"))
        assert rule["text"] in context(json.loads(started.stdout))
