"""Finding `claude`, and reading what it prints. tests/offline/test_oracle.py runs the real one."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.model.errors import LimbicError
from limbic_tui.oracle.backends.base import Failure
from limbic_tui.oracle.backends.choice import choose
from limbic_tui.oracle.backends.claude import find_claude
from limbic_tui.oracle.backends.claude_output import reply_in
from limbic_tui.oracle.backends.prices import UNKNOWN
from tests.builders import Chat

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for `claude` are shell scripts")


def install(folder, script="exit 0"):
    folder.mkdir(parents=True)
    (folder / "claude").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "claude").chmod(0o755)
    return str(folder / "claude")


@pytest.mark.parametrize("folder", [".local/bin", ".claude/local", ".nvm/versions/node/v22.1.0/bin"])
def test_it_is_found_with_no_path_at_all(user, folder):
    assert find_claude({"HOME": str(user)}) is None
    program = install(user / folder)
    assert find_claude({"HOME": str(user)}) == program
    first = install(user / "mine")
    assert find_claude({"HOME": str(user), "PATH": str(user / "mine")}) == first


@pytest.mark.parametrize(
    ("setting", "key", "name"),
    [("auto", "k", "sdk"), ("auto", " ", "claude"), ("claude", "k", "claude"), ("sdk", "", "none")],
)
def test_a_key_or_the_setting_picks_the_back_end(user, setting, key, name):
    install(user / ".local/bin")
    assert choose(setting, {"HOME": str(user), "ANTHROPIC_API_KEY": key}, 1, UNKNOWN).name == name


def test_a_client_that_is_too_old_is_quoted(user, limbic):
    install(user / ".local/bin", "echo \"error: unknown option '--safe-mode'\" >&2; exit 1")
    Chat().prompt("add a cart").save()
    failed = limbic("replay", "--llm")
    assert failed.code == 1 and "unknown option '--safe-mode'" in failed.err and "claude update" in failed.err


def test_an_error_marked_success_is_an_error():
    printed = {"is_error": True, "subtype": "success", "result": '{"answers": []}', "api_error_status": 529}
    with pytest.raises(Failure, match="overloaded"):
        reply_in(json.dumps(printed), "", "m")


def test_a_result_is_read_after_a_banner_and_without_structured_output():
    printed = {"is_error": False, "result": '{"answers": []}', "total_cost_usd": 0.5, "usage": {"output_tokens": 3}}
    reply = reply_in("Now using node 22\n" + json.dumps(printed), "", "m")
    assert (reply.text, reply.cost, reply.tokens_out) == ('{"answers": []}', 0.5, 3)


KEYS = st.sampled_from(["is_error", "result", "type", "message", "content", "usage", "errors", "structured_output"])
LEAVES = st.none() | st.booleans() | st.integers() | st.sampled_from(["assistant", "result", ""])


@given(st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8))
def test_any_output_gives_a_reply_or_a_named_failure(value):
    try:
        assert isinstance(reply_in(json.dumps(value), "", "m").text, str)
    except LimbicError as failure:
        assert failure.message and failure.hint
