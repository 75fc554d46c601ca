"""Every command that writes is killed, and meets a full disk, at each of its writes in turn."""

import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys
from copy import deepcopy

import pytest

from limbic_tui.cli.main import run
from tests.builders import write_rows
from tests.safety.life import contents, corrected, restore
from tests.systems import slow_except

if not hasattr(os, "fork"):
    pytest.skip("needs fork", allow_module_level=True)
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
WHOLE = 77  # the child's exit code when the command ended before the chosen write
COMMANDS = {
    "replay": ["replay", "--dream"],
    "accept": ["accept", "be-kind"],
    "forget": ["forget", "--session", "session-40"],
    "config": ["config", "holdout", "0.5"],
    "install": ["install", "--write", "--yes"],
    "graduate": ["graduate", "be-brief", "--write", "--yes"],
    "merge": ["merge", "other.limbic"],
    "inherit": ["rules"],
    "add": ["add", "Be calm."],
    "uninstall": ["uninstall", "--yes"],
    "retain": ["retain", "The queue is SQS.", "--project", "shop"],
    "learn": ["learn", "--project", "shop"],
    "share": ["share", "be-brief"],
    "export": ["export"],
    "undo": ["undo"],
    "redo": ["undo", "--redo"],
    "undo an add": ["undo"],
    "undo a pin": ["undo"],
    "retest": ["retest", "be-brief", "--write", "--yes"],
    "projects": ["projects", "--merge", "shop", "store", "--yes"],
    "forget a project": ["forget", "--project", "shop", "--yes"],
}
GRADUATED = COMMANDS["graduate"]
EARLIER = {
    "uninstall": [COMMANDS["install"]],
    "undo": [GRADUATED],
    "retest": [GRADUATED],
    "redo": [GRADUATED, ["undo"]],
}


def interrupted(args, point, folder, strike):
    """Runs a command in a child process, calling `strike` just before its n-th change to a file."""
    child = os.fork()
    if child:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    left = [point]

    def watch(event, details):
        if event in ("os.rename", "os.remove", "os.chmod") and str(details[0]).startswith(str(folder)):
            left[0] -= 1
            if left[0] == -1:
                strike()

    code = 3
    try:
        sys.addaudithook(watch)
        code = run(args)
    finally:
        os._exit(WHOLE if left[0] >= 0 else code)


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def prepare(name, shop, home, limbic, monkeypatch):
    for args in EARLIER.get(name, ()):
        assert limbic(*args).code == 0
    if name in ("learn", "share"):
        subprocess.run(["git", "init", "-q", shop], check=True)
        (shop / "Makefile").write_text("test:\n\tpytest\nlint:\n\truff check\n")
    if name == "undo a pin":
        assert limbic("retain", "--pin", limbic(*COMMANDS["retain"], "--json").json["id"]).code == 0
    if name == "projects":
        shop.with_name("store").mkdir()
        corrected(42, shop.with_name("store")).save()
        limbic("replay")
    if name == "merge":
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("LIMBIC_HOME", str(home.path.with_name("other")))
            for args in (["replay"], ["add", "Be calm."], ["pack", "other.limbic"]):
                limbic(*args)
    if name == "inherit":
        row = {"ts": "2026-01-05T10:00:00.000Z", "sessionId": "old", "label": "correction", "text": "no, the other"}
        write_rows(home.path / "ledger.jsonl", [row])
        home.rules.path("old").write_text("---\nstatus: accepted\nsignature: old\n---\nBe old.\n")


strikes = pytest.mark.parametrize(("strike", "codes"), [(kill, {-signal.SIGKILL}), (fill_disk, {0, 1})])


@strikes
@pytest.mark.parametrize("name", slow_except(COMMANDS, "accept"))
def test_a_command_cut_short_loses_nothing_and_can_be_run_again_and_undone(
    name, strike, codes, lived, home, user, limbic, tmp_path, monkeypatch
):
    args = COMMANDS[name]
    prepare(name, lived, home, limbic, monkeypatch)
    copy = shutil.copytree(user, tmp_path / "before")
    assert limbic(*args).code == 0
    expected = contents(user)
    undone = limbic("undo").out, contents(user)
    for point in itertools.count():
        restore(copy, user)
        code = interrupted(args, point, user, strike)
        if code == WHOLE:
            break
        assert code in codes, point
        if code != 0:
            limbic(*args)
        assert contents(user) == expected, point
        assert list(lived.rglob(".*.tmp")) == [], point
        assert (limbic("undo").out, contents(user)) == undone, point
    assert point > 1


@pytest.mark.slow
@strikes
def test_a_sync_cut_short_sends_what_waits_and_deletes_what_was_forgotten(
    strike, codes, mock, lived, user, limbic, tmp_path
):
    limbic("config", "hindsight", mock.url)
    gone = limbic("retain", "The cache is Redis.", "--project", lived, "--json").json["id"]
    limbic("config", "hindsight", "off")
    for args in (["forget", gone, "--yes"], COMMANDS["retain"], ["config", "hindsight", mock.url]):
        assert limbic(*args).code == 0
    others = mock.texts()
    others.remove("The cache is Redis.")
    copy, held = shutil.copytree(user, tmp_path / "before"), deepcopy(mock.banks)
    for point in itertools.count():
        restore(copy, user)
        mock.banks = deepcopy(held)
        code = interrupted(["sync"], point, user, strike)
        if code == WHOLE:
            break
        assert code in codes, point
        assert limbic("sync").code == 0, point
        assert mock.texts() == sorted([*others, "The queue is SQS."]), point
    assert point > 1
