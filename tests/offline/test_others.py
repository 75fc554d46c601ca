"""The real Gemini CLI and opencode, with limbic's real hooks and a stand-in for the model."""

import json

from limbic_tui.model.exposure import Exposure
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CLIENTS, until
from tests.offline.steps import NO_TOUCH, TEST_FIRST, set_up_gemini, set_up_opencode, write_rule
from tests.offline.terminal import Terminal


def lay_out(box, agent):
    box.limbic("install", "--write", "--yes", "--agent", agent)
    write_rule(box, "Write dates as ISO 8601.")
    write_rule(box, "Never run touch.", "guard", NO_TOUCH)
    write_rule(box, "Run make test after editing src.", "guard", TEST_FIRST)
    write_rule(box, "Name each module after its noun.", "remind", {"kind": "trigger", "path": ["src/"]})


def assert_every_level_held(box, agent):
    """After a script that runs touch, writes to src/, has the tests fail and stops."""
    marks = ("ISO 8601", "Seen: ran `touch made`", "after its noun", "", "Seen: stopped without")
    requests = box.sent()
    assert [next(n for n, request in enumerate(requests) if mark in request) for mark in marks] == [0, 1, 2, 0, 4]
    assert len(requests) == 5 and not (box.project / "made").exists()
    home = Home(box.env)
    (session,) = until(lambda: home.ledger.all(Session), "the ledger to catch up")
    exposures = until(lambda: home.ledger.all(Exposure), "the exposures")
    assert {(exposure.agent, exposure.session) for exposure in exposures} == {(agent, session.id)}
    assert session.prompts == 1 and box.limbic("doctor")["ok"]


@offline("gemini")
def test_every_level_holds_in_gemini_cli(box):
    set_up_gemini(box)
    lay_out(box, "gemini")
    box.api.script += [
        {"tool": "run_shell_command", "input": {"command": "touch made"}},
        {"tool": "write_file", "input": {"file_path": "src/a.py", "content": "x = 1\n"}},
        {"tool": "run_shell_command", "input": {"command": "make test"}},
    ]
    box.run(str(CLIENTS / "gemini"), "--approval-mode", "yolo", "-p", "change it")
    assert_every_level_held(box, "gemini")


def lay_out_opencode(box):
    set_up_opencode(box)
    lay_out(box, "opencode")


@offline("opencode")
def test_a_subagent_of_opencode_shares_its_sessions_rules(box):
    lay_out_opencode(box)
    box.api.script += [
        {"tool": "task", "input": {"description": "help", "subagent_type": "general", "prompt": "errand 7"}},
        {"when": "errand 7", "tool": "bash", "input": {"command": "touch made", "description": "run"}},
    ]
    box.run(str(CLIENTS / "opencode"), "run", "hand it on")
    first, second = [request for request in box.sent() if "hand it on" not in request]
    assert "ISO 8601" in first and "Seen: ran `touch made`" in second
    assert len(list((box.home / ".limbic/hook/sessions").iterdir())) == 1


@offline("opencode")
def test_every_level_holds_in_opencode(box):
    lay_out_opencode(box)
    box.api.script += [
        {"tool": "bash", "input": {"command": "touch made", "description": "run"}},
        {"tool": "write", "input": {"filePath": str(box.project / "src/a.py"), "content": "x = 1\n"}},
        {"tool": "bash", "input": {"command": "make test", "description": "run"}},
        {"when": "Seen: stopped", "text": "I was sent back."},
    ]
    with Terminal(box, str(CLIENTS / "opencode")) as terminal:
        terminal.wait("Ask anything")
        terminal.say("change it")
        terminal.wait("I was sent back.")
        terminal.say("/exit")
        terminal.wait_for_end()
    assert_every_level_held(box, "opencode")


@offline("gemini")
def test_gemini_cli_has_its_rules_after_clear(box):
    set_up_gemini(box)
    box.limbic("install", "--write", "--yes", "--agent", "gemini")
    write_rule(box, "End commands with 2>&1.")
    with Terminal(box, str(CLIENTS / "gemini")) as terminal:
        terminal.wait("Type your message")
        until(lambda: (box.home / ".limbic/hook/seen-gemini").exists(), "the first start")
        terminal.say("/clear")
        for number in range(2):
            box.api.script.append({"when": f"errand {number}", "text": f"Answer number {number}."})
            terminal.wait("Type your message")
            terminal.say(f"errand {number}")
            terminal.wait(f"Answer number {number}.")
    requests = [request for request in box.sent() if "errand 0" in request]
    assert [(each.count("End commands with"), each.count("greater-than sign")) for each in requests] == [(1, 1)] * 2
    assert len(list((box.home / ".limbic/hook/sessions").iterdir())) == 2


@offline("opencode")
def test_a_reminder_leaves_opencodes_system_prompt_as_it_is(box):
    lay_out_opencode(box)
    write_rule(box, "Deploy only on weekdays.", "remind", {"kind": "trigger", "prompt": ["deploy"]})
    box.run(str(CLIENTS / "opencode"), "run", "deploy it")
    (request,) = map(json.loads, box.sent())
    assert "ISO 8601" in str(request["system"]) and "on weekdays" not in str(request["system"])
    assert "on weekdays" in str(request["messages"])
