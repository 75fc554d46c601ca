"""The hook tells a failed tool call by the event, or by the exit code where the agent's row says that it gives one."""

from types import SimpleNamespace

import pytest

from limbic_tui.core.agent_table import TABLE
from limbic_tui.hook.steps import _failed


@pytest.mark.parametrize(
    ("agent", "event", "response", "failed"),
    [
        ("codex", "PostToolUse", "Exit code: 1\nboom", True),
        ("codex", "PostToolUse", "Exit code: 0\nExit code: 1", False),
        ("claude", "PostToolUse", "Exit code: 1 is what the file says", False),
        ("claude", "PostToolUseFailure", "", True),
    ],
)
def test_an_exit_code_counts_only_from_an_agent_that_gives_one(agent, event, response, failed):
    call = SimpleNamespace(agent=TABLE[agent], event=event, text={"tool_response": response}.get)
    assert _failed(call) is failed
