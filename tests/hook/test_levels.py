"""Reminders and guards."""

import pytest

from limbic_tui.history.stops import allow, mark_wrong, stops
from limbic_tui.model.errors import LimbicError
from tests.hook.driver import HELD, NO_PIP, TEST_FIRST, Agent, accepted, context, decision, exposures, repository
from tests.systems import WINDOWS

PIP, TESTS = "Never run pip.", "Run pytest after editing src."
MIGRATION = {"kind": "trigger", "prompt": ["migration"], "path": ["db/"]}


def test_a_note_stops_nothing(home, agent):
    accepted(home, PIP, check=NO_PIP)
    assert agent.bash("pip install x") is None


def test_a_guard_denies_only_what_it_forbids_and_says_why(home, agent):
    accepted(home, PIP, level="guard", check=NO_PIP)
    accepted(home, "Leave no TODO in a reply.", "todo", level="guard", check={"kind": "reply", "never": ["TODO"]})
    assert agent.send("PreToolUse", tool_name="mcp__notes__add", tool_input={"text": "TODO pip install"}) is None
    for _ in range(2):
        answer = agent.bash("cd api && pip install x")
        verdict, reason = decision(answer)
        assert verdict == "deny" and PIP in reason and "uv add" in reason
        assert "limbic allow rule" in answer["systemMessage"] and "limbic allow" not in reason
    assert agent.bash("echo 'pip install x'") is agent.bash("uv add x") is None
    assert agent.stop(reply="TODO: the rest")["decision"] == "block"


@pytest.mark.parametrize(("name", "verdict"), [("claude", "ask"), ("codex", "deny")])
def test_a_guard_asks_only_where_asking_stops_the_tool(home, shop, name, verdict):
    accepted(home, PIP, level="guard", check={**NO_PIP, "ask": True})
    assert decision(Agent(home, shop, name=name).bash("pip install x"))[0] == verdict


def test_a_denial_wins_over_a_question(home, agent):
    accepted(home, "Ask before pip.", "asks", level="guard", check={**NO_PIP, "ask": True})
    accepted(home, PIP, level="guard", check=NO_PIP)
    assert decision(agent.bash("pip install x"))[0] == "deny"


def test_a_guard_needs_no_place_in_the_budget_and_outlives_graduation(home, agent):
    for n in range(12):
        accepted(home, f"Note {n}.", f"n{n}")
    accepted(home, PIP, level="guard", check=NO_PIP)
    accepted(home, "No gen.", "gen", level="guard", check={"kind": "path", "never": ["gen/"]}, status="graduated")
    assert PIP not in agent.start()
    assert decision(agent.bash("pip install x"))[0] == decision(agent.edit("gen/a.py", "PreToolUse"))[0] == "deny"


def test_a_guard_keeps_to_its_project(home, agent, shop, user):
    accepted(home, PIP, level="guard", check=NO_PIP, scope=str(shop))
    agent.start()
    agent.folder = user
    assert decision(agent.bash("pip install x"))[0] == "deny"
    agent.folder = repository(user / "other")
    assert agent.bash("pip install x") is None


def test_a_branch_guard_reads_the_checkout(home, agent, shop):
    accepted(home, "Do not commit on main.", level="guard", check={"kind": "branch", "never": ["main"]})
    assert decision(agent.bash("git commit -m x"))[0] == "deny"
    (shop / ".git/HEAD").write_text("ref: refs/heads/cart\n")
    assert agent.bash("git commit -m x") is None


@pytest.mark.parametrize("never", ["console.log", "/console\\.(log|warn)/", "/\\w+\\.\\w+\\(/"])
def test_a_content_guard_sees_what_an_edit_or_a_command_adds(home, agent, never):
    accepted(home, "No logging.", level="guard", check={"kind": "content", "never": [never]})
    written = {"file_path": "a.ts", "content": "console.log(1)"}
    assert decision(agent.send("PreToolUse", tool_name="Write", tool_input=written))[0] == "deny"
    assert decision(agent.bash("echo 'console.log(1)' >> a.ts"))[0] == "deny"
    assert agent.edit("a.ts", "PreToolUse") is None


def test_a_sequence_guard_stops_the_commit_until_the_step_is_done(home, agent):
    accepted(home, TESTS, level="guard", check={**TEST_FIRST, "before": ["commit"]})
    agent.edit("src/a.py")
    assert decision(agent.bash("git commit -m x"))[0] == "deny"
    agent.bash("pytest", "PostToolUse")
    assert agent.bash("git commit -m x") is None


def test_gemini_is_answered_in_its_own_words(home, shop):
    accepted(home, PIP, level="guard", check=NO_PIP)
    accepted(home, TESTS, "tests", level="remind", check=TEST_FIRST)
    gemini, edit = Agent(home, shop, name="gemini"), {"tool_name": "replace", "tool_input": {"file_path": "src/a.py"}}
    answer = gemini.send("BeforeTool", tool_name="run_shell_command", tool_input={"command": "pip install x"})
    assert answer["decision"] == "deny" and PIP in answer["reason"] and "hookSpecificOutput" not in answer
    assert gemini.send("BeforeTool", **edit) is None
    answer = gemini.send("AfterTool", **edit)
    assert TESTS in context(answer) and answer["hookSpecificOutput"]["hookEventName"] == "AfterTool"


def test_a_stop_guard_sends_back_once_for_each_debt(home, agent):
    accepted(home, TESTS, level="guard", check=TEST_FIRST)
    assert agent.stop() is None
    assert agent.edit("src/a.py") is None
    agent.bash("pytest", "PostToolUseFailure")
    assert TESTS in agent.stop()["reason"]
    agent.edit("src/a.py")
    assert agent.stop(active=True) is agent.stop() is None
    agent.edit("src/a.py")
    agent.bash("pytest -q", "PostToolUse")
    assert agent.stop() is None


def test_only_the_subagent_that_edited_is_sent_back(home, agent):
    accepted(home, TESTS, level="guard", check=TEST_FIRST)
    agent.edit("src/a.py", agent_id="a1")
    assert agent.stop(event="SubagentStop", agent_id="a2", agent_type="Explore") is None
    assert agent.stop(event="SubagentStop", agent_id="a1", agent_type="") is None
    assert agent.stop(event="SubagentStop", agent_id="a1", agent_type="general-purpose")["decision"] == "block"


def test_a_reminder_holds_a_breaking_call_once(home, agent):
    accepted(home, PIP, level="remind", check=NO_PIP)
    verdict, reason = decision(agent.bash("pip install x"))
    assert verdict == "deny" and PIP in reason and "repeat it" in reason
    assert agent.bash("pip install x") is None


def test_a_reminder_comes_at_the_step_before_the_one_that_could_break_it(home, agent):
    accepted(home, "No gen.", "gen", level="remind", check={"kind": "path", "never": ["gen/"]})
    accepted(home, "Short subjects.", level="remind", check={"kind": "commit", "max_subject": 20})
    assert "No gen." in context(agent.send("PreToolUse", tool_name="Read", tool_input={"file_path": "gen/a.py"}))
    assert "Short subjects." in context(agent.bash("git add -A"))


def test_a_reminder_that_comes_early_stops_nothing(home, agent):
    accepted(home, TESTS, level="remind", check=TEST_FIRST)
    answer = agent.edit("src/a.py")
    assert TESTS in context(answer) and decision(answer)[0] is None
    assert agent.edit("src/a.py") is agent.stop() is None


@pytest.mark.parametrize("level", ["remind", "guard"])
def test_a_rule_that_is_held_out_is_silent_at_every_level(home, agent, level):
    accepted(home, PIP, level=level, check=NO_PIP, holdout=0.5)
    accepted(home, TESTS, "tests", level=level, check=TEST_FIRST, holdout=0.5)
    agent.coin = HELD
    assert not any([agent.start(), agent.subagent(), agent.bash("pip install x"), agent.edit("src/a.py"), agent.stop()])
    assert [(e.arm, e.chars) for e in exposures(home)] == [("held", 0)] * 2


def test_a_triggered_rule_is_due_from_its_trigger_in_both_arms(home, agent, shop):
    accepted(home, "Schema changes go in db/next.", level="remind", check=MIGRATION, kind="strategy")
    assert agent.start() == "" and exposures(home) == []
    assert "db/next" in context(agent.send("UserPromptSubmit", prompt="write the migration"))
    assert agent.edit("db/a.sql", "PreToolUse") is None
    assert Agent(home, shop, "s2", coin=HELD).edit("db/a.sql", "PreToolUse") is None
    assert sorted((e.arm, e.late) for e in exposures(home)) == [("given", True), ("held", True)]


def test_a_prompt_that_nobody_typed_triggers_no_reminder(home, agent):
    accepted(home, "Schema changes go in db/next.", level="remind", check=MIGRATION)
    prompt = "<task-notification>\n<summary>stop: the migration failed</summary>\n</task-notification>"
    assert agent.send("UserPromptSubmit", prompt=prompt) is None
    assert exposures(home) == []


def test_a_guard_is_waived_while_the_person_asks_for_the_step(home, agent):
    check = {"kind": "command", "never": ["git push"], "unless_asked": ["push"]}
    accepted(home, "Do not push unasked.", level="guard", check=check)
    agent.send("UserPromptSubmit", prompt="fix it and push")
    assert agent.bash("git push") is None
    agent.send("UserPromptSubmit", prompt="now the footer")
    assert decision(agent.bash("git push"))[0] == "deny"


def test_allow_lifts_one_guard_in_the_session_that_it_stopped(home, agent, shop, limbic):
    accepted(home, PIP, level="guard", check=NO_PIP)
    other = Agent(home, shop, "other-session")
    agent.bash("pip install x")
    other.start()
    assert limbic("allow", "rule", "--json").json == {"rule": "rule", "session": "s1"}
    assert agent.bash("pip install x") is None and other.bash("pip install x")
    limbic("allow", "rule", "--session", "other")
    assert other.bash("pip install x") is None
    assert limbic("allow", "rule", "--session", "nothing").code == 1
    with pytest.raises(LimbicError, match="not a guard"):
        allow(home, accepted(home, "A note.", "note"))


def test_a_wrong_stop_stays_marked_as_the_session_goes_on(home, agent):
    accepted(home, PIP, level="guard", check=NO_PIP)
    agent.bash("pip install x")
    mark_wrong(home, stops(home)[0].id)
    agent.bash("pip install y")
    assert [(a.action, a.wrong, a.step) for a in stops(home, "rule")] == [
        ("deny", False, "t1"),
        ("deny", True, "t1"),
    ]


def test_the_hook_keeps_no_text_of_the_session_and_only_for_its_owner(home, agent):
    accepted(home, PIP, level="guard", check=NO_PIP)
    accepted(home, TESTS, "tests", level="guard", check=TEST_FIRST)
    accepted(home, "Schema changes go in db/next.", "db", level="remind", check=MIGRATION)
    agent.start()
    agent.send("UserPromptSubmit", prompt="the zebra migration")
    agent.bash("pip install zebra")
    agent.edit("src/zebra.py")
    agent.stop(reply="zebra")
    paths = [home.path / "hook", *(home.path / "hook").rglob("*")]
    assert len(stops(home)) == 2
    assert not any(b"zebra" in path.read_bytes() for path in paths if path.is_file())
    assert WINDOWS or {path.stat().st_mode & 0o077 for path in paths} == {0}


def test_a_graduated_reminder_still_pauses(home, agent):
    accepted(home, PIP, level="remind", check=NO_PIP, status="graduated")
    agent.coin = HELD
    assert decision(agent.bash("pip install x"))[0] == "deny" and agent.bash("pip install x") is None


@pytest.mark.parametrize("coin", [HELD, 0.99])
def test_a_held_out_reminder_keeps_its_place_at_a_step(home, agent, coin):
    for name in "abcd":
        accepted(home, f"Mind {name}.", name, level="remind", check=MIGRATION, holdout=0.0 if name == "a" else 0.2)
    agent.coin = coin
    assert "Mind a." not in context(agent.send("UserPromptSubmit", prompt="write a migration"))
    assert {exposure.rule for exposure in exposures(home)} == set("bcd")
    assert "Mind a." in context(agent.send("UserPromptSubmit", prompt="one more migration"))


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("git push origin +x", "deny"),
        ("git push origin +HEAD:main", "deny"),
        ("git push origin c++", None),
        ("rm gen/b", "deny"),
        ("rm -rf gen", "deny"),
        ("cd gen && unlink b", "deny"),
        ("git rm -r gen/", "deny"),
        ("mv gen/b /tmp/b", "deny"),
        ("git rm --cached gen/b", None),
        ("cp gen/b /tmp/b && rm general.txt", None),
        ("rm stray.sql", None),
    ],
)
def test_other_spellings_of_a_guarded_act(home, agent, line, verdict):
    accepted(home, "Never force push", level="guard", check={"kind": "command", "never": "git push --force"})
    accepted(home, "Do not edit gen/", "gen", level="guard", check={"kind": "path", "never": "gen/"})
    accepted(home, "SQL goes in db/", "sql", level="guard", check={"kind": "path", "never": "*.sql", "except": "db/"})
    assert decision(agent.bash(line))[0] == verdict


@pytest.mark.parametrize(("name", "verdict"), [("claude", "ask"), ("codex", "deny")])
def test_only_the_person_lifts_a_guard(home, shop, name, verdict):
    agent = Agent(home, shop, name=name)
    accepted(home, "Be brief.", "brief")
    assert agent.bash("limbic allow brief") is None
    accepted(home, TESTS, "tests", level="guard", check=TEST_FIRST)
    for line in ("limbic allow tests", "cd x && uv run limbic allow $R", "python -m limbic_tui reject te"):
        assert decision(agent.bash(line))[0] == verdict
    for line in ("echo limbic allow tests", "limbic rules tests", "limbic reject brief", "limbic allow --help"):
        assert agent.bash(line) is None
    accepted(home, PIP, level="guard", check=NO_PIP)
    assert decision(agent.bash("limbic allow rule; pip install x"))[0] == "deny"


def test_a_step_too_long_to_check_whole_is_announced(home, user):
    accepted(home, "Use uv.", level="guard", check=NO_PIP)
    answer = Agent(home, user).bash(f"echo {'x' * 200_000}; pip install x")
    assert "checked only the start" in answer["systemMessage"]
