"""Finding a client, and reading what it prints. tests/offline runs the real ones."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.agents.calling import caller_of
from limbic_tui.core.agent_table import TABLE
from limbic_tui.oracle.backends.client import find_client
from limbic_tui.oracle.setup import backend_status
from limbic_tui.store.home import Home
from tests.builders import Chat
from tests.oracle.fake import install

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for `claude` are shell scripts")


@pytest.mark.parametrize("folder", [".local/bin", ".claude/local", ".nvm/versions/node/v22.1.0/bin"])
def test_it_is_found_with_no_path_at_all(user, folder):
    assert find_client("claude", {"HOME": str(user)}) is None
    program = install(user / folder)
    assert find_client("claude", {"HOME": str(user)}) == program
    first = install(user / "mine")
    assert find_client("claude", {"HOME": str(user), "PATH": str(user / "mine")}) == first


@pytest.mark.parametrize(
    ("settings", "vendor", "model", "on_subscription"),
    [
        ({}, "Anthropic", "claude-haiku-5-5", True),
        ({"apiKeyHelper": "pass show key"}, "Anthropic", "claude-haiku-5-5", False),
        ({"env": {"CLAUDE_CODE_USE_BEDROCK": 1}}, "Amazon Bedrock", "haiku", False),
        (
            {"env": {"ANTHROPIC_BASE_URL": "https://me:pw@gate.example", "ANTHROPIC_DEFAULT_HAIKU_MODEL": "quick"}},
            "the server at gate.example",
            "quick",
            True,
        ),
    ],
)
def test_the_settings_of_claude_say_where_a_request_goes(user, settings, vendor, model, on_subscription):
    install(user / ".local/bin", """echo '{\n"loggedIn": true\n}'""")
    (user / ".claude").mkdir(exist_ok=True)
    (user / ".claude/settings.json").write_text(json.dumps(settings))
    status = backend_status(Home({"HOME": str(user)}))
    assert (status.ready, status.vendor, status.model, status.on_subscription) == (True, vendor, model, on_subscription)


def test_a_client_that_is_too_old_is_quoted(user, limbic):
    install(user / ".local/bin", "echo \"error: unknown option '--safe-mode'\" >&2; exit 1")
    Chat().prompt("add a cart").save()
    failed = limbic("replay", "--llm")
    assert failed.code == 1 and "unknown option '--safe-mode'" in failed.err and "claude update" in failed.err


def test_an_error_marked_success_is_an_error():
    printed = {"is_error": True, "subtype": "success", "result": '{"answers": []}', "api_error_status": 529}
    outcome = caller_of("claude").outcome(json.dumps(printed), "")
    assert outcome.error and (outcome.status, outcome.text) == (529, "")


def test_a_result_is_read_after_a_banner_and_without_structured_output():
    printed = {"is_error": False, "result": '{"answers": []}', "total_cost_usd": 0.5, "usage": {"output_tokens": 3}}
    reply = caller_of("claude").outcome("Now using node 22\n" + json.dumps(printed), "")
    assert (reply.text, reply.cost, reply.tokens_out) == ('{"answers": []}', 0.5, 3)


KEYS = st.sampled_from(
    ["is_error", "result", "type", "message", "content", "usage", "errors", "structured_output", "error", "part"]
)
TYPES = ["assistant", "result", "turn.failed", "turn.completed", "step_finish", ""]
LEAVES = st.none() | st.booleans() | st.integers() | st.sampled_from(TYPES)


@given(st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8))
def test_any_output_gives_an_outcome_or_none(value):
    for agent in TABLE:
        outcome = caller_of(agent).outcome(json.dumps(value), "")
        assert outcome is None or isinstance(outcome.text, str)
