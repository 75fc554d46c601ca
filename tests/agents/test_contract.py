"""What every agent's reader must do. Each sample holds the same scenario, typed into the real client."""

import os
import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.agents import AGENTS
from limbic_tui.history.events import events
from limbic_tui.replay.run import replay
from tests.agents.histories import install, said, transcripts, turn_of, typed_session

STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
KINDS = {"command", "edit", "read", "search", "agent", "other", "stop"}


@pytest.fixture(params=AGENTS, ids=lambda agent: agent.NAME)
def agent(request):
    return request.param


@pytest.fixture
def folder(agent):
    return install(agent)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_missing_history_has_no_sources(agent, user):
    assert agent.history_folder(os.environ).is_relative_to(user)
    assert agent.sources(agent.history_folder(os.environ)) == []


def test_typed_words_are_read_in_order_and_nothing_else(agent, folder):
    texts = [text for transcript in transcripts(agent) for _, text in said(transcript)]
    assert "install requests" in texts
    assert texts[texts.index("write an essay") + 1].startswith("no, keep it short")
    assert not [text for text in texts if re.search("SUBTASK|MARK_|headless|Run the tests first|<", text)]


def test_a_session_says_where_when_and_with_what(agent, folder):
    session = typed_session(agent)
    assert (session.agent, session.cwd) == (agent.NAME, "/home/dev/shop")
    assert session.model and session.session
    assert STAMP.fullmatch(session.started) and session.started <= session.turns[-1].ts <= session.ended
    assert sum(turn.tokens_out for turn in session.turns) % 100 == 0 < sum(turn.tokens_in for turn in session.turns)


def test_steps_have_one_shape(agent, folder):
    steps = list(typed_session(agent).steps())
    assert {"command", "stop"} <= {step.kind for step in steps} <= KINDS
    assert all(step.id and STAMP.fullmatch(step.ts) and step.cwd == "/home/dev/shop" for step in steps)
    refused = turn_of(typed_session(agent), "install requests").steps[0]
    assert "pip install requests" in refused.command and refused.outcome != "ok"


def test_an_interrupted_turn_has_no_stop(agent, folder):
    session = typed_session(agent)
    cut, finished = turn_of(session, "write an essay"), turn_of(session, "no, keep it short")
    assert (cut.interrupted, cut.steps) == (True, [])
    assert not finished.interrupted
    assert [(step.kind, step.text) for step in finished.steps] == [("stop", finished.reply)]
    assert finished.opening == finished.reply != ""


def test_ids_are_unique_and_the_same_at_every_reading(agent, folder):
    first, second = ([turn.id for t in transcripts(agent) for turn in t.turns] for _ in range(2))
    assert first == second and len(set(first)) == len(first)


def test_each_source_belongs_to_one_agent_and_is_found_by_its_path(agent, folder):
    for source in agent.sources(folder):
        assert [found for other in AGENTS if (found := other.source_of(Path(source.path)))] == [source]
    assert [other for other in AGENTS if other.sources(folder)] == [agent]


def test_replay_reads_it_once_and_changes_no_file(agent, folder, home):
    before = files(folder)
    first = replay(home)
    assert first.prompts == len(said(typed_session(agent))) and not first.damaged_lines and not first.warnings
    assert "install requests" in [event.text for event in events(home)]
    assert replay(home).files == 0
    assert files(folder) == before


@settings(max_examples=30)
@given(data=st.data())
def test_damage_raises_nothing_but_oserror(agent, folder, data):
    source = max(agent.sources(folder), key=lambda source: os.path.getsize(source.path.partition("#")[0]))
    path = Path(source.path.partition("#")[0])
    whole = path.read_bytes()
    start = data.draw(st.integers(0, len(whole)))
    junk = data.draw(st.binary(max_size=8) | st.sampled_from([b"\\ud83e", b"\n", b'"', b"\0" * 9, b"null", b"[]"]))
    path.write_bytes(whole[:start] + junk + whole[start + data.draw(st.integers(0, 40)) :])
    try:
        for transcript in agent.read(source).transcripts:
            assert msgspec.json.encode([transcript.session, [turn.prompt for turn in transcript.turns]])
    except OSError:
        assert agent.NAME == "opencode"
    finally:
        path.write_bytes(whole)
