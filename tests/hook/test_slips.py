"""A slip in a hand-edited file disarms nothing, and the agent's screen says what is wrong."""

import time

import pytest

from limbic_tui.deliver.publish import publish
from limbic_tui.hook import run, start, steps
from tests.hook.driver import HELD, NO_PIP, Agent, accepted, context, decision, exposures, registered
from tests.hook.driver import run as run_hook

SLIPS = {
    "needs quotes": ("level: guard", "level: guard\nnote: asked by: Bob"),
    "must be one of": ("status: accepted", "status: acepted"),
    "needs a header": ("---", "--"),
    "check cannot run": ("never:", "nevr:"),
    "nor a folder": ("scope: global", "scope: globl"),
}


def edit(home, old, new, id="rule"):
    path = home.rules.path(id)
    path.write_text(path.read_text().replace(old, new, 1))
    publish(home)


def screen(answer):
    return (answer or {}).get("systemMessage", "")


@pytest.fixture
def guard(home):
    accepted(home, "Never run pip.", level="guard", check=NO_PIP)


def test_the_commands_also_say_that_the_last_good_version_holds(home, guard, limbic):
    edit(home, *SLIPS["must be one of"])
    assert "last good version holds" in limbic("brief").err
    assert "last good version holds" in " ".join(limbic("doctor").out.split())


@pytest.mark.parametrize("cause", SLIPS)
def test_the_last_good_version_of_a_rule_holds_until_it_is_corrected(home, agent, guard, cause):
    edit(home, *SLIPS[cause])
    publish(home)
    answer = agent.send("SessionStart")
    assert cause in screen(answer) and "last good version holds" in screen(answer)
    assert "Never run pip." in context(answer) and cause not in context(answer)
    assert decision(agent.bash("pip install x"))[0] == "deny"
    accepted(home, "Never run pip.")
    assert agent.bash("pip install x") is None and not screen(agent.send("SessionStart"))


def test_a_running_session_is_told_once(home, agent, guard):
    agent.start()
    edit(home, *SLIPS["needs quotes"])
    assert "rule.md: line" in screen(agent.send("UserPromptSubmit", prompt="go on"))
    assert agent.send("UserPromptSubmit", prompt="go on") is None


def test_a_rule_that_is_withdrawn_or_deleted_goes_despite_a_slip(home, agent, guard):
    edit(home, *SLIPS["needs quotes"])
    edit(home, "status: accepted", "Status: Retired")
    assert agent.bash("pip install x") is None and agent.send("SessionStart") is None
    edit(home, "Status: Retired", "status: accepted")
    assert "No session gets this rule" in screen(agent.send("SessionStart"))
    home.rules.delete("rule")
    publish(home)
    assert agent.send("SessionStart") is None


def test_the_last_good_settings_hold_while_rules_go_on_changing(home, shop, guard):
    home.config_file.write_text("holdout = 0\n")
    publish(home)
    home.config_file.write_text("holdout = 20%\n")
    accepted(home, "Use uv.", "new")
    answer = Agent(home, shop, coin=HELD).send("SessionStart")
    assert "config.toml" in screen(answer) and "last good settings hold" in screen(answer)
    assert "Use uv." in context(answer) and "Never run pip." in context(answer)


def test_the_hook_itself_has_the_brief_rebuilt_around_two_slips(home, agent, guard):
    home.config_file.write_text("holdout = 20%\n")
    home.rules.path("rule").write_text("---\nstatus: accepted\nnote: asked by: Bob\n---\nNever run pip.\n")
    payload = agent.payload("PreToolUse", tool_name="Bash", tool_input={"command": "pip install x"})
    said = run_hook(registered(home), payload, home.env).stdout.decode()
    assert '"deny"' in said and "last good settings" in said and "last good version" in said


def test_at_the_deadline_the_person_is_told_and_the_rules_so_far_are_sent(home, agent, guard, monkeypatch):
    def overdue(call, reply):
        raise run.Overdue

    monkeypatch.setattr(start, "after_compaction", overdue)
    answer = run.handle(agent.payload("SessionStart"), str(home.path), env=home.env, now=time.time())
    assert screen(answer) == run.GAVE_UP and "Never run pip." in context(answer)


def test_a_handler_that_fails_is_owned_up_to(home, agent, monkeypatch):
    monkeypatch.setattr(steps, "before", lambda call, reply: 1 / 0)
    assert run.handle(agent.payload("PreToolUse"), str(home.path), env=home.env) == {"systemMessage": run.FAILED}


def test_after_clear_gemini_gets_its_rules_with_the_first_prompt(home, shop):
    accepted(home, "End commands with 2>&1.")
    gemini = Agent(home, shop, name="gemini")
    assert gemini.send("SessionStart", source="clear") is None and exposures(home) == []
    text = context(gemini.send("BeforeAgent", prompt="go on"))
    assert "2>&1" in text and "greater-than sign" in text and "limbic>" not in text
    assert gemini.send("BeforeAgent", prompt="go on") is None
    assert [(each.arm, each.late) for each in exposures(home)] == [("given", False)]
