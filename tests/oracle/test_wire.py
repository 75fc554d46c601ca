import json
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct

from limbic_tui.model.request import Request
from limbic_tui.oracle.backends.base import DROPPED, flaw_of
from limbic_tui.oracle.batches import batches_of, planned
from limbic_tui.oracle.question import Item, Question
from limbic_tui.oracle.wire import answers_in, request_for
from tests.oracle.fake import context_in, items_in


class Part(Struct):
    size: Annotated[int, Meta(ge=1)] = 1


class Colour(Struct):
    colour: Literal["red", "blue"]
    note: str = ""
    parts: list[Part] | None = None


QUESTION = Question("colours", "Name the colour.", Colour)
RED = '{"answers": [{"id": 1, "colour": "red"}]}'


def test_the_schema_has_only_what_structured_output_accepts():
    text = json.dumps(QUESTION.schema)
    assert not any(word in text for word in ("$ref", "$defs", "minimum", "default", "title"))
    assert text.count('"additionalProperties": false') == text.count('"object"') == 3
    assert QUESTION.schema["properties"]["answers"]["items"]["required"] == ["id", "colour"]


def test_the_format_is_also_said_in_words_for_a_server_that_ignores_the_schema():
    assert '"enum":["blue","red"]' in request_for(QUESTION, [Item("a")], {}, "m").system


def test_the_version_follows_the_wording_and_the_shape():
    versions = {QUESTION.version, Question("colours", "Name it.", Colour).version}
    assert len(versions | {Question("colours", "Name the colour.", Part).version}) == 3


@given(st.lists(st.text(alphabet='ab @/"\\\n{}[],:é世', max_size=40), min_size=1, max_size=4))
def test_any_text_stays_inside_its_item(texts):
    items = [Item(str(i), {"text": text, "id": "mine"}) for i, text in enumerate(texts)]
    message = request_for(QUESTION, items, {"rows": [{"text": texts[0]}]}, "m").message
    assert items_in(message) == [{"id": i, "text": text} for i, text in enumerate(texts, 1)]
    assert context_in(message) == {"rows": [{"text": texts[0]}]}
    assert "@" not in message and not message.startswith("/")


def test_secrets_are_redacted_both_ways():
    key = "ghp_" + "a1B2" * 9
    request = request_for(QUESTION, [Item("a", {"deep": [{"text": f"use {key} \ud83e"}]})], {"rule": key}, "m")
    assert key not in request.message and request.message.encode()
    reply = json.dumps({"answers": [{"id": 1, "colour": "red", "note": f"\x1b[31m{key}"}]})
    assert answers_in(reply, QUESTION, 1)[0].note == "[redacted]"


@pytest.mark.parametrize(
    "text",
    [
        RED,
        f"Here you go:\n```json\n{RED}\n```\nAnything else?",
        '<think>{"answers": [{"id": 1, "colour": "blue"}]}</think>' + RED,
        '[{"id": "1", "colour": "red", "extra": 1}]',
        '{"note": "x"} ' + RED,
    ],
)
def test_wrapping_is_tolerated(text):
    assert answers_in(text, QUESTION, 1) == {0: Colour("red")}


@pytest.mark.parametrize(
    "rows",
    [
        [{"id": 1, "colour": "green"}],
        [{"id": 1}],
        [{"colour": "red"}],
        [{"id": True, "colour": "red"}],
        [{"id": 1, "colour": "red", "parts": [{"size": 0}]}],
        [{"id": 1, "colour": "red"}, {"id": 1, "colour": "blue"}],
        [{"id": 0, "colour": "red"}, {"id": 1, "colour": "blue"}],
        ["red"],
    ],
)
def test_content_is_strict(rows):
    assert answers_in(json.dumps({"answers": rows}), QUESTION, 2) == {}


def test_one_bad_answer_does_not_spoil_its_neighbour():
    reply = '{"answers": [{"id": 2, "colour": "blue"}, {"id": 1, "colour": 7}]}'
    assert answers_in(reply, QUESTION, 3) == {1: Colour("blue")}


@given(st.text() | st.text(alphabet='{}[]":,answerid1 ') | st.integers(0, len(RED) - 2).map(lambda n: RED[:n]))
def test_noise_and_unfinished_json_give_nothing(text):
    assert answers_in(text, QUESTION, 1) == {}


def test_deep_nesting_gives_nothing():
    assert answers_in('{"answers":' + "[" * 50_000, QUESTION, 1) == {}


@given(st.lists(st.floats(0, 1), max_size=60), st.integers(1, 9), st.integers(1, 9))
def test_a_plan_holds_every_item_once_and_the_likeliest_within_the_cap(priorities, size, calls):
    items = [Item(str(i), priority=priority) for i, priority in enumerate(priorities)]
    plan = planned(items, size, calls, 240_000)
    assert sorted(int(item.id) for batch in plan for item in batch) == list(range(len(items)))
    assert all(0 < len(batch) <= size for batch in plan)
    within, beyond = ([item.priority for batch in part for item in batch] for part in (plan[:calls], plan[calls:]))
    assert min(within, default=1) >= max(beyond, default=0)


def test_heavy_items_get_smaller_batches():
    items = [Item(str(i), {"text": "x" * 1000}) for i in range(5)]
    assert [len(batch) for batch in batches_of(items, 100, 3000)] == [2, 2, 1]


def test_a_count_that_equals_a_small_context_is_a_cut_only_on_a_server_that_cuts():
    request = Request("m", "", "tidy shop " * 1700, {}, 100)
    assert flaw_of("end_turn", request, 4096, "the server at localhost:11434") == DROPPED
    assert flaw_of("end_turn", request, 4300, "the server at localhost:11434") == ""
    assert flaw_of("end_turn", request, 4096, "Anthropic") == ""
