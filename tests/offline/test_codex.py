"""The real Codex, with limbic's real hooks and a stand-in for the model."""

from limbic_tui.install.hooks import hook_health
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CODEX, until
from tests.offline.steps import NO_TOUCH, TEST_FIRST, codex_runs, install_in_codex, type_to_claude, write_rule
from tests.offline.terminal import Terminal

PATCH = "*** Begin Patch\\n*** Add File: src/a.py\\n+x = 1\\n*** End Patch"
EDITS = {"when": "change it", "tool": "exec", "input": f"text(await tools.apply_patch('{PATCH}'))"}


def ask_codex(box, prompt):
    box.run(CODEX, "exec", "--sandbox", "workspace-write", prompt)


@offline("claude", "codex")
def test_a_correction_typed_to_claude_code_reaches_codex(box):
    box.limbic("install", "--write", "--yes")
    install_in_codex(box)
    home = Home(box.env)
    assert [health.problem for health in hook_health(home) if health.installed] == ["", ""]
    type_to_claude(box, "add the date library", "no. From now on, always use pnpm in this repo, never npm")
    (rule,) = until(home.rules.all, "a proposal")
    box.sent()
    ask_codex(box, "hello")
    assert "pnpm" not in box.sent()[0]
    text = box.limbic("accept", rule.id, "--holdout", "never")["text"]
    ask_codex(box, "hello again")
    assert "pnpm" in text and text in box.sent()[0]


@offline("codex")
def test_rules_come_back_after_compaction_in_codex(box):
    install_in_codex(box)
    write_rule(box, "Write dates as ISO 8601.")
    box.api.script += [{"when": "first errand", "text": "First answer.", "repeat": True}]
    with Terminal(box, CODEX, "--no-daemon") as terminal:
        terminal.wait("›")
        terminal.say("first errand")
        terminal.wait("First answer.")
        terminal.say("/compact")
        terminal.wait("compacted")
        until(lambda: Home(box.env).ledger.all(Session), "the ledger to catch up")
        box.api.script[:] = [{"when": "second errand", "text": "Second answer.", "repeat": True}]
        terminal.say("second errand")
        terminal.wait("Second answer.")
    assert any("ISO 8601" in request and "second errand" in request for request in box.sent(fresh=True))


@offline("codex")
def test_guards_hold_in_codex(box):
    install_in_codex(box)
    write_rule(box, "Ask before you run touch.", "guard", {**NO_TOUCH, "ask": True})
    write_rule(box, "Run make test after editing src.", "guard", TEST_FIRST)
    box.api.script += [codex_runs("make a file", "touch made")]
    ask_codex(box, "make a file")
    assert "Ask the user first" in box.sent(fresh=True)[1]
    assert not (box.project / "made").exists()

    write_rule(box, "Name each module after its noun.", "remind", {"kind": "trigger", "path": ["src/"]})
    box.api.script += [EDITS]
    ask_codex(box, "change it")
    assert (box.project / "src/a.py").exists()
    requests = box.sent(fresh=True)
    assert ["after its noun" in request for request in requests] == [False, True, False]
    assert ["This breaks a rule" in request for request in requests] == [False, False, True]
