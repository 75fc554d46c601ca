"""The real Claude Code, with limbic's real hooks and a stand-in for the model."""

from limbic_tui.history.exposures import fold
from limbic_tui.history.stops import stops
from limbic_tui.model.exposure import Exposure
from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CLAUDE, LIMBIC, ROOT, until
from tests.offline.steps import NO_TOUCH, TEST_FIRST, ask_claude, bash, type_to_claude, write_rule
from tests.offline.terminal import Terminal


def subagent(when, prompt):
    brief = {"description": "help", "prompt": prompt, "subagent_type": "general-purpose", "run_in_background": False}
    return {"when": when, "tool": "Agent", "input": brief}


def writes(box, when):
    return {"when": when, "tool": "Write", "input": {"file_path": str(box.project / "src/a.py"), "content": "x = 1\n"}}


@offline("claude")
def test_a_correction_typed_twice_is_proposed_accepted_by_key_and_delivered(box):
    box.limbic("install", "--write", "--yes")
    box.limbic("config", "holdout", "0")
    type_to_claude(box, "add the date library", "no, don't use npm here, use pnpm")
    type_to_claude(box, "add the chart library", "I told you, use pnpm and not npm")
    home = Home(box.env)
    # Nobody runs replay or dream: the end of each session does.
    (rule,) = until(lambda: [rule for rule in home.rules.all() if len(rule.evidence) == 2], "a proposal")
    assert rule.status == "proposed" and "pnpm" in rule.text

    box.sent()
    ask_claude(box, "hello")
    assert "pnpm" not in box.sent()[0]

    with Terminal(box, *LIMBIC) as console:
        console.wait("y read it")  # the first run's question about a model, which ignores keys for a moment
        until(lambda: console.keys("n") or "y read it" not in console.screen(), "the question to close")
        console.wait("pnpm")
        console.keys("a")
        until(lambda: home.rules.get(rule.id).status == "accepted", "the key to take effect")
    ask_claude(box, "hello again")
    assert home.rules.get(rule.id).text in box.sent()[0]

    fold(home)
    (exposure,) = home.ledger.all(Exposure)
    assert (exposure.rule, exposure.arm, exposure.project) == (rule.id, "given", str(box.project))
    assert exposure.model.startswith("claude-")


@offline("claude")
def test_a_guard_stops_a_command_until_it_is_allowed(box):
    box.limbic("install", "--write", "--yes")
    rule = write_rule(box, "Never run touch.", "guard", NO_TOUCH)
    box.api.script += [bash("make a file", "cd . && touch made")]
    ask_claude(box, "make a file")
    result = box.sent(fresh=True)[1]
    assert "Never run touch." in result and "install -m 644" in result and "limbic allow" not in result
    assert not (box.project / "made").exists()

    box.limbic("allow", rule)
    box.api.script += [bash("once more", "touch made")]
    ask_claude(box, "once more", "--continue")
    assert (box.project / "made").exists()


@offline("claude")
def test_a_guard_that_asks_leaves_it_to_the_person(box):
    box.limbic("install", "--write", "--yes")
    write_rule(box, "Ask before you run touch.", "guard", {**NO_TOUCH, "ask": True})
    box.api.script += [bash("make a file", "touch made")]
    with Terminal(box, CLAUDE, "--allowedTools", "Bash") as terminal:
        terminal.wait("❯")
        terminal.say("make a file")
        terminal.wait("Ask before you run touch.")
        assert not (box.project / "made").exists()
        terminal.keys("Enter")
        until((box.project / "made").exists, "the command to run")


@offline("claude")
def test_a_stop_guard_sends_the_agent_back_exactly_once(box):
    box.limbic("install", "--write", "--yes")
    write_rule(box, "Run make test after editing src.", "guard", TEST_FIRST)
    box.api.script += [writes(box, "change it")]
    ask_claude(box, "change it")
    assert ["This breaks a rule" in request for request in box.sent(fresh=True)] == [False, False, True]
    ask_claude(box, "just a question", "--continue")
    assert len(box.sent()) == 1


@offline("claude")
def test_rules_and_both_guards_hold_in_a_subagent(box):
    box.limbic("install", "--write", "--yes")
    write_rule(box, "Write dates as ISO 8601.")
    write_rule(box, "Never run touch.", "guard", NO_TOUCH)
    write_rule(box, "Run make test after editing src.", "guard", TEST_FIRST)
    box.api.script += [subagent("hand it on", "errand 7"), bash("errand 7", "touch made"), writes(box, "Seen: ")]
    ask_claude(box, "hand it on")
    own = [request for request in box.sent() if "errand 7" in request and "hand it on" not in request]
    assert "Write dates as ISO 8601." in own[0]
    assert ["Seen: ran `touch made`" in request for request in own] == [False, True, True, True]
    assert ["Seen: stopped without" in request for request in own] == [False, False, False, True]
    assert not (box.project / "made").exists()
    assert [stop.action for stop in reversed(stops(Home(box.env))) if stop.subagent] == ["deny", "back"]


@offline("claude")
def test_a_section_is_repeated_before_its_command_runs(box):
    (box.project / "CLAUDE.md").write_text("# Shop\n\n## Files\n\nName each file after its month.\n")
    box.limbic("install", "--write", "--yes", "--remind", "--section", "Files", "--at", "touch")
    box.api.script += [bash("make a file", "touch first"), bash("did not run", "touch may")]
    ask_claude(box, "make a file")
    assert "Name each file after its month." in box.sent(fresh=True)[1]
    assert not (box.project / "first").exists() and (box.project / "may").exists()


@offline("claude")
def test_rules_come_back_after_compaction_and_are_withdrawn_on_resume(box):
    box.limbic("install", "--write", "--yes")
    rule = write_rule(box, "Write dates as ISO 8601.")
    ask_claude(box, "hello")
    ask_claude(box, "/compact", "--continue")
    ask_claude(box, "go on", "--continue")
    assert "Write dates as ISO 8601." in box.sent()[-1]
    box.limbic("reject", rule)
    ask_claude(box, "and again", "--continue")
    assert "no longer apply:\\n- Write dates as ISO 8601." in box.sent()[-1]


@offline("claude")
def test_the_plugin_is_valid_and_delivers_once(box):
    box.run(CLAUDE, "plugin", "validate", "--strict", str(ROOT / "plugin"))
    box.run(CLAUDE, "plugin", "validate", "--strict", str(ROOT / ".claude-plugin/marketplace.json"))
    box.limbic("add", "Write dates as ISO 8601.", "--holdout", "never")
    box.run(CLAUDE, "plugin", "marketplace", "add", str(ROOT))
    box.run(CLAUDE, "plugin", "install", "limbic@limbic")
    assert box.limbic("doctor")["ok"]
    for _ in ("the plugin alone", "beside the hooks in settings.json"):
        ask_claude(box, "hello")
        assert box.sent()[0].count("Write dates as ISO 8601.") == 1
        box.limbic("install", "--write", "--yes")
