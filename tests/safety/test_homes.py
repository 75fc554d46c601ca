"""Homes that cannot be written, come from the future, or are used by many processes at once."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from limbic_tui.console.app import Console
from limbic_tui.history.events import events
from limbic_tui.history.exposures import fold
from limbic_tui.model.exposure import Exposure
from tests.safety.life import contents, corrected
from tests.systems import needs_posix

LIMBIC = [sys.executable, "-m", "limbic_tui"]


def hook_command(limbic):
    return limbic("install", "--json").json["hooks"]["SessionStart"][0]["hooks"][0]["command"]


def start_of(session, cwd):
    return json.dumps({"hook_event_name": "SessionStart", "source": "startup", "session_id": session, "cwd": str(cwd)})


def snapshot(home):
    return {path: path.read_bytes() for path in home.path.rglob("*") if path.is_file()}


@needs_posix
def test_a_read_only_home_can_be_read_and_says_why_it_cannot_be_written(lived, home, limbic):
    # root ignores permissions, unless it is in a user namespace of its own
    plain = ["unshare", "--user"] if os.geteuid() == 0 else []
    if plain and (not shutil.which("unshare") or subprocess.call([*plain, "true"])):
        pytest.skip("cannot give up root's rights here")
    hook, before = hook_command(limbic), snapshot(home)
    for path in (*home.path.rglob("*"), home.path):
        path.chmod(0o500 if path.is_dir() else 0o400)

    def call(*args, **more):
        return subprocess.run([*plain, *args], capture_output=True, text=True, **more)

    assert len(json.loads(call(*LIMBIC, "events", "--json").stdout)) == 4
    assert call(*LIMBIC, "status").returncode == 0
    for args in (["replay"], ["accept", "be-kind"]):
        refused = call(*LIMBIC, *args)
        assert (refused.returncode, "Permission denied" in refused.stderr) == (1, True)
    assert call("sh", "-c", hook, input=start_of("s", lived)).returncode == 0
    assert snapshot(home) == before


@needs_posix
def test_a_file_size_limit_stops_a_replay_with_its_cause(lived, home, user):
    before = contents(user)
    ran = subprocess.run(
        ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", *LIMBIC, "replay"], capture_output=True, text=True
    )
    assert (ran.returncode, "Cannot write" in ran.stderr, "too large" in ran.stderr) == (1, True, True)
    assert contents(user) == before


@pytest.mark.parametrize("args", [["replay"], ["rules"], ["accept", "be-kind"], ["config", "holdout", "0"], []])
def test_a_home_from_a_newer_limbic_is_refused_untouched(lived, home, limbic, args):
    (home.path / "state" / "home.json").write_text('{"version": 99, "layout": "another"}')
    before = snapshot(home)
    ran = limbic(*args)
    assert (ran.code, "newer limbic" in ran.err) == (1, True)
    assert snapshot(home) == before


def test_a_transcript_that_grows_in_mid_line_is_read_whole_next_time(lived, home, limbic):
    path = corrected(50, lived).save()
    whole = path.read_bytes()
    path.write_bytes(whole[: whole.index(b"no, use pnpm")])
    assert limbic("replay", "--json").json["damaged_lines"] == 0
    path.write_bytes(whole)
    assert limbic("replay", "--json").json["prompts"] == 1
    assert len(events(home)) == 8


@pytest.mark.slow
async def test_sixteen_hooks_two_replays_and_the_console_at_once(lived, home, limbic):
    for day in range(50, 70):
        corrected(day, lived).save()
    hook = hook_command(limbic)
    async with Console(home).run_test() as pilot:
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()
        for day in range(70, 90):
            corrected(day, lived).save()
        others = [subprocess.Popen([*LIMBIC, "replay", "--quiet"]) for _ in range(2)]
        for number in range(16):
            others.append(subprocess.Popen(hook, shell=True, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL))
            with others[-1].stdin as pipe:
                pipe.write(start_of(f"live-{number}", lived).encode())
        await pilot.press("1", "a")
        await pilot.app.workers.wait_for_complete()
        assert [process.wait() for process in others] == [0] * 18
    fold(home)
    assert len(events(home)) == 2 * 43
    assert len({e.session for e in home.ledger.all(Exposure) if e.rule == "be-brief"}) == 16
    assert [rule.status for rule in home.rules.all()].count("accepted") == 2
    assert home.damaged() == []
