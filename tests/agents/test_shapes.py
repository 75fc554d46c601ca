"""A new version of a client may put any value in any field. A reader skips or counts such a row, and goes on."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.agents import claude, codex, gemini
from tests.agents.histories import install
from tests.builders import write_rows

VALUES = st.sampled_from(
    [None, True, -1, 1e300, 10**30, "", " ", "\ud83e", "0" * 23 + "Z", [], [None], ["x"], {}, [{}]]
)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@pytest.fixture(params=[claude, codex, gemini], ids=lambda agent: agent.NAME)
def sample(request):
    agent = request.param
    source = max(agent.sources(install(agent)), key=lambda source: Path(source.path).stat().st_size)
    return agent, source, Path(source.path).read_bytes().splitlines()


@settings(max_examples=40)
@given(random=st.randoms(use_true_random=False), values=st.lists(VALUES, min_size=25, max_size=25))
def test_odd_values_cost_at_most_their_rows(sample, random, values):
    agent, source, lines = sample
    rows = [json.loads(line) for line in lines]
    for (holder, key), value in zip(random.sample([p for row in rows for p in places(row)], 25), values, strict=True):
        holder[key] = value
    write_rows(source.path, rows)
    reading = agent.read(source)
    assert reading.damaged_lines <= len(values)
    assert any(turn.prompt for transcript in reading.transcripts for turn in transcript.turns)
