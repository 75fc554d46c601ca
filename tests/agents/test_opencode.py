import json
import sqlite3
from contextlib import closing

from limbic_tui.agents import opencode
from limbic_tui.history.events import events
from limbic_tui.replay.run import replay
from tests.agents.histories import done, install, said, transcripts, turn_of, typed_session


def tool(status, **state):
    return {
        "type": "tool",
        "tool": "bash",
        "callID": "0",
        "state": {"status": status, "input": {"command": "make"}, **state},
    }


def test_the_real_clients_database():
    install(opencode)
    session = typed_session(opencode)
    assert ("command", "ls missing", "failed") in done(session) and ("command", "touch b", "denied") in done(session)
    last = turn_of(session, "delegate it")
    assert [(step.kind, bool(step.agent)) for step in last.steps] == [
        ("agent", False),
        ("command", True),
        ("stop", False),
    ]
    assert (last.compacted, last.reply) == (True, "Delegated.")
    assert sorted(transcript.headless for transcript in transcripts(opencode)) == [False, True]


def test_only_the_session_that_changed_is_read_again_while_the_client_runs(home):
    path = install(opencode) / "opencode.db"
    replay(home)
    session, time = typed_session(opencode).session, 1_798_179_000_000
    with closing(sqlite3.connect(path)) as running:
        info, part = {"role": "user", "time": {"created": time}}, {"type": "text", "text": "and a cart"}
        running.execute("insert into message values ('m', ?, ?, ?, ?)", (session, time, time, json.dumps(info)))
        running.execute("insert into part values ('p', 'm', ?, ?, ?, ?)", (session, time, time, json.dumps(part)))
        running.execute("update session set time_updated = ? where id = ?", (time, session))
        running.commit()
        again = replay(home, transcript=f"{path}#{session}")
        assert (again.files, again.prompts, replay(home).files) == (1, 1, 0)
    assert "and a cart" in [event.text for event in events(home)]


def test_a_damaged_database_is_named(home):
    (install(opencode) / "opencode.db").write_bytes(b"not a database" * 100)
    assert "not an opencode database" in replay(home).warnings[0]


def test_an_export(tmp_path):
    refused = "The user rejected permission to use this specific tool call with the following feedback: use just"
    calls = [tool("error", error="[limbic] Do not run make"), tool("error", error=refused)]
    typed = [{"type": "text", "text": "build it"}, {"type": "text", "text": "Called the Read tool", "synthetic": True}]
    messages = [
        {"info": {"role": "user", "time": {"created": 1_772_442_000_000}}, "parts": typed},
        {"info": {"role": "assistant", "time": {"created": 1_772_442_001_000}}, "parts": calls},
    ]
    (tmp_path / "saved.json").write_text(json.dumps({"info": {"id": "ses_1"}, "messages": messages}, indent=2))
    (session,) = transcripts(opencode, tmp_path)
    assert said(session) == [("typed", "build it"), ("denial", "use just")]
    assert done(session) == [("command", "make", "blocked"), ("command", "make", "denied")]
