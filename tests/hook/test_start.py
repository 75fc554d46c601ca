"""What a session is given, and in which arm."""

import subprocess

import pytest

from limbic_tui.deliver.publish import preview, publish
from limbic_tui.history.session_files import located
from limbic_tui.model.project import Project
from tests.hook.driver import GIVEN, HELD, Agent, accepted, changed, exposures, repository

UV = "Use uv for packages."


def test_an_exposure_has_the_model_the_instructions_and_the_cost(home, agent, shop):
    rule = accepted(home, UV)
    (shop / "CLAUDE.md").write_text("Be brief.\n")
    assert UV in agent.start() and UV in agent.subagent()
    agent.stop(model="model-5")
    (shop / "CLAUDE.md").write_text("Be thorough.\n")
    Agent(home, shop, "s2").start()
    first, second = sorted(exposures(home), key=lambda exposure: exposure.session)
    assert (first.arm, first.share, first.revision, first.project) == ("given", 0.2, rule.revision, str(shop))
    assert (first.model, first.agent, first.late, first.stated) == ("model-5", "claude", False, "")
    assert first.chars == 2 * second.chars == 2 * len(f"\n- {UV}")
    assert "" != first.instructions != second.instructions
    assert located(home)["s1"] == (str(shop), "")


@pytest.mark.parametrize("status", ["proposed", "rejected", "retired", "graduated"])
def test_only_an_accepted_rule_is_given(home, agent, status):
    accepted(home, UV, status=status)
    assert agent.start() == agent.subagent() == ""
    assert exposures(home) == []


def test_about_one_session_in_five_is_held_out_and_rules_are_drawn_apart(home, shop):
    (home.path / "hook").mkdir(parents=True)
    (home.path / "hook/salt").write_text("1:fixed\n")
    accepted(home, "First.", "a")
    accepted(home, "Second.", "b")
    texts = [Agent(home, shop, f"s{n}", coin=None).start() for n in range(600)]
    assert 90 <= sum("First." not in text for text in texts) <= 150
    assert 10 <= sum(text == "" for text in texts) <= 40


@pytest.mark.parametrize(("first", "later", "arm"), [(GIVEN, HELD, "given"), (HELD, GIVEN, "held")])
def test_the_first_draw_holds_in_subagents_and_after_compaction(home, agent, first, later, arm):
    rule = accepted(home, UV)
    agent.coin = first
    texts = [agent.start()]
    agent.coin = later
    changed(home, rule, holdout=0.5)
    texts += [agent.subagent(), agent.start("compact"), agent.start("resume")]
    assert [UV in text for text in texts] == [arm == "given"] * 4
    assert [(e.arm, e.share) for e in exposures(home)] == [(arm, 0.2)]


def test_a_fork_joins_neither_arm_even_when_it_is_resumed(home, agent):
    accepted(home, UV)
    agent.coin = HELD
    assert "replace all earlier" in agent.start("fork")
    accepted(home, "Be brief.", "later")
    assert UV in agent.start("resume")
    assert [e.arm for e in exposures(home)] == ["neither", "neither"]


def test_rules_over_the_budget_are_left_out_whole(home, agent, shop):
    home.path.mkdir()
    home.config_file.write_text("max_rules = 10\n")
    for n in range(59):
        accepted(home, f"Rule {n}.", f"r{n}", decided=f"2026-01-01T00:00:{n:02}Z")
    accepted(home, "The newest.", "newest", decided="2026-06-01T00:00:00Z")
    shown = preview(home, str(shop))
    assert (len(shown.given), len(shown.left_out), shown.given[0].id) == (10, 50, "newest")
    assert agent.start() == shown.text
    assert {e.rule for e in exposures(home)} == {rule.id for rule in shown.given}


def test_the_place_of_a_rule_that_is_held_out_stays_empty(home, agent):
    home.path.mkdir()
    home.config_file.write_text("max_rules = 1\n")
    accepted(home, "Waits for a place.", "old", decided="2026-01-01", holdout=0.0)
    accepted(home, UV, "new", decided="2026-02-01")
    agent.coin = HELD
    assert agent.start() == agent.subagent() == ""
    accepted(home, "Newer still.", "newer", decided="2026-03-01", holdout=0.0)
    assert agent.start("resume") == ""
    assert [(e.rule, e.arm) for e in exposures(home)] == [("new", "held")]


@pytest.mark.parametrize(("name", "letter", "width"), [("claude", "x", 1), ("claude", "🙂", 2), ("codex", "完", 3)])
def test_the_budget_counts_as_the_agent_does_and_cuts_no_rule(home, shop, name, letter, width):
    for n in range(12):
        accepted(home, f"{letter * 900} end", f"r{n}")
    text = Agent(home, shop, name=name).start()
    assert text.count(" end") == 9 // width
    assert text.count(letter * 900) == text.count(" end")


def test_a_withdrawn_rule_is_withdrawn_in_words(home, agent):
    accepted(home, UV)
    old = accepted(home, "Indent with tabs.", "indent")
    agent.start()
    home.rules.delete("rule")
    new = changed(home, old, text="Indent with spaces.")
    kept, gone = agent.start("resume").split("no longer apply:")
    assert "spaces" in kept and UV in gone and "tabs" in gone
    assert UV not in agent.start("compact")
    assert [e.late for e in exposures(home) if e.revision == new.revision] == [True]


def test_a_session_that_was_held_out_never_hears_of_the_withdrawal(home, agent):
    rule = accepted(home, UV)
    agent.coin = HELD
    agent.start()
    changed(home, rule, status="retired")
    assert agent.start("resume") == ""


def test_a_graduated_rule_is_left_to_its_file_where_the_agent_reads_that(home, agent, shop):
    rule = accepted(home, UV)
    agent.start()
    (shop / "CLAUDE.md").write_text(f"- {UV}\n")
    changed(home, rule, status="graduated", graduated_to=str(shop / "CLAUDE.md"))
    assert agent.start("resume") == Agent(home, shop, "s2").start() == ""
    assert UV in Agent(home, shop, "s3", "codex", HELD).start()


def test_a_folder_of_the_same_name_gets_no_other_projects_rules(home, user):
    red, blue = user / "red/api", repository(user / "blue/api")
    subprocess.run(["git", "init", "-q", red], check=True)
    subprocess.run(["git", "-C", red, "commit", "-q", "--allow-empty", "-m", "x"], check=True)
    subprocess.run(["git", "-C", red, "worktree", "add", "-q", user / "tree"], check=True)
    (red / "src").mkdir()
    accepted(home, UV, scope=str(red))
    folders = [red, red / "src", user / "tree", blue, user / "red", repository(user / "red/api2")]
    assert [UV in Agent(home, f, f"s{n}").start() for n, f in enumerate(folders)] == [True] * 3 + [False] * 3
    assert {e.project for e in exposures(home)} == {str(red)}


def test_a_project_is_also_its_other_clones_and_merged_folders(home, user):
    first = repository(user / "one", "git@example.com:team/shop.git")
    clone, merged = repository(user / "two", "https://example.com/team/shop"), repository(user / "three")
    accepted(home, UV, scope=str(first))
    assert UV in Agent(home, clone).start() and not Agent(home, merged, "s2").start()
    home.save("projects", [Project(str(first), folders=(str(merged),))])
    publish(home)
    assert UV in Agent(home, merged, "s3").start()


def test_a_plain_folder_does_not_cover_the_repositories_below_it(home, user, shop):
    accepted(home, UV, scope=str(user))
    assert UV in Agent(home, user).start() and not Agent(home, shop, "s2").start()


def test_a_held_out_session_that_gets_the_rule_from_a_file_is_marked(home, agent, shop):
    accepted(home, "Never commit generated files.")
    (shop / "AGENTS.md").write_text("# Git\n\n* Do **not** commit any generated files\n")
    agent.coin = HELD
    agent.start()
    assert exposures(home)[0].stated == str(shop / "AGENTS.md")


@pytest.mark.parametrize("encoding", ["utf-16-le", "cp1252"])
def test_the_hook_gets_a_file_that_is_not_utf8_decoded_by_limbic(home, agent, shop, encoding):
    accepted(home, "Never commit the café files.")
    (shop / "CLAUDE.md").write_bytes("# Git\r\n\r\nNever commit the café files.\r\n".encode(encoding))
    agent.coin = HELD
    agent.start()
    assert exposures(home)[0].stated == str(shop / "CLAUDE.md")


def test_the_notice_comes_once_a_day_and_not_to_the_model(home, agent):
    accepted(home, UV, status="proposed")
    assert agent.send("SessionStart", source="startup") == {
        "systemMessage": "limbic: 1 proposed rule waits for you. Run `limbic` to review."
    }
    assert agent.send("SessionStart", source="startup") is None
    agent.now += 86_400
    assert agent.send("SessionStart", source="startup")
    home.config_file.write_text("notices = false\n")
    publish(home)
    agent.now += 86_400
    assert agent.send("SessionStart", source="startup") is None


@pytest.mark.parametrize("event", ["SessionEnd", "PreCompact"])
def test_the_ledger_catches_up_by_itself(agent, user, event):
    agent.send(event, transcript_path=str(user / "t.jsonl"))
    assert agent.spawned == []
    (user / "t.jsonl").touch()
    assert agent.send(event, transcript_path=str(user / "t.jsonl")) is None
    last = "--hand-back=s1" if event == "PreCompact" else "--ended"
    assert agent.spawned == [["replay", "--transcript", str(user / "t.jsonl"), "--quiet", "--dream", last]]
