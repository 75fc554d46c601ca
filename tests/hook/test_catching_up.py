"""A session that stays open is read when another one may need its prompts."""

import time

import pytest

from limbic_tui.history.session_files import forget_sessions
from limbic_tui.hook.ending import STALE
from limbic_tui.hook.run import handle


@pytest.fixture
def send(home, tmp_path):
    """Sends an event of a session, and returns the sessions whose transcripts it has replayed."""

    def send(session, event, later=0):
        (transcript := tmp_path / session).touch()
        payload = {"hook_event_name": event, "session_id": session, "transcript_path": str(transcript)}
        started = []
        handle(payload, str(home.path), env={}, now=time.time() + later, spawn=started.append)
        return [command[command.index("--transcript") + 1].removeprefix(str(tmp_path))[1:] for command in started]

    return send


def test_a_new_session_has_the_open_ones_read_once(send):
    assert send("open", "Stop") == send("open", "Stop", STALE + 1) == []
    assert [send(session, "SessionStart") for session in ("second", "third")] == [["open"], []]


def test_sessions_side_by_side_are_read_only_when_a_turn_has_waited(send):
    assert send("left", "Stop") == send("right", "Stop") == []
    assert send("right", "Stop", STALE + 1) == ["left"]


def test_a_session_that_has_ended_is_not_read_again(send):
    send("first", "Stop")
    assert send("first", "SessionEnd") == ["first"]
    assert send("second", "SessionStart") == []


def test_a_forgotten_session_is_not_read(home, send):
    send("first", "Stop")
    forget_sessions(home, ["first"])
    assert send("second", "SessionStart") == []
