import pytest
from msgspec.structs import replace

from limbic_tui import Limbic, LimbicError
from limbic_tui.decide import rules
from limbic_tui.decide.journal import decide, redo, undo
from limbic_tui.model.errors import Changed
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.store.home import Home
from tests.systems import needs_links


@pytest.fixture
def proposal(home):
    rule = Rule(id="be-brief", text="Be brief.", evidence=(Quote("e1", "2026-03-02", "too long"),))
    home.rules.write(rule)
    return rule


def test_a_decision_is_undone_and_redone_after_a_restart(home, proposal):
    rules.accept(home, "be-brief.md", holdout=0.5)
    undo(Home())
    assert home.rules.all() == [proposal]
    redo(Home())
    assert [(rule.status, rule.holdout) for rule in home.rules.all()] == [("accepted", 0.5)]


def test_undo_refuses_after_an_edit_by_hand(home, proposal):
    rules.reject(home, "be-b")
    file = home.rules.path("be-brief")
    file.write_text(file.read_text().replace("Be brief.", "Be very brief."))
    with pytest.raises(Changed):
        undo(home)
    assert home.rules.get("be-brief").text == "Be very brief."


def test_undo_keeps_evidence_that_came_since(home, proposal):
    rejected = rules.reject(home, "be-brief")
    grown = (*proposal.evidence, Quote("e2", "2026-03-03", "shorter"))
    home.rules.write(replace(rejected, evidence=grown))
    undo(home)
    assert home.rules.all() == [replace(proposal, evidence=grown)]


def test_what_is_accepted_is_what_was_shown(home, proposal):
    home.rules.write(replace(proposal, text="Something else."))
    with pytest.raises(Changed):
        rules.accept(home, proposal)
    assert home.rules.get("be-brief").status == "proposed"


def test_a_contradiction_asks_which_stands(home, limbic, proposal):
    old = rules.add(home, "Explain at length.")
    home.rules.write(replace(proposal, conflicts=(old.id,)))
    assert "contradicts" in limbic("accept", "be-brief").err
    limbic("accept", "be-brief", "--instead")
    assert {rule.id: rule.status for rule in home.rules.all()} == {"be-brief": "accepted", old.id: "retired"}


def test_an_escalation_changes_its_rule_and_starts_a_revision(home):
    old = rules.add(home, "Never run `npm`; use `pnpm`")
    home.rules.write(replace(old, id="raise", status="proposed", level="guard", replaces=old.id))
    new = rules.accept(home, "raise")
    assert home.rules.all() == [new]
    assert (new.id, new.level, new.revision != old.revision) == (old.id, "guard", True)


def test_a_guard_needs_a_check(home, limbic):
    ran = limbic("add", "Keep explanations friendly", "--level", "guard")
    assert (ran.code, "needs a check" in ran.err, home.rules.all()) == (1, True, [])


def test_a_changed_file_is_restored_to_the_byte(home, user):
    file = user / "CLAUDE.md"
    file.write_bytes(b"a\r\n")
    decide(home, "Wrote", files=[(file, b"a\r\n", b"a\r\nb\r\n"), (user / "new.md", None, b"c")])
    undo(home)
    assert (file.read_bytes(), (user / "new.md").exists()) == (b"a\r\n", False)


def test_the_class_returns_what_the_command_prints(limbic):
    added = Limbic().add("Be brief.", holdout="never")
    assert limbic("rules", "--json").json == Limbic().rules() == [added]
    assert (added["status"], added["scope"], added["holdout"]) == ("accepted", "global", 0)
    with pytest.raises(LimbicError, match="no rule"):
        Limbic().accept("../nonesuch")


def test_a_decision_that_cannot_be_undone_does_not_bar_the_earlier_ones(home, user, limbic):
    limbic("add", "Be brief.")
    limbic("install", "--write", "--yes")
    (user / ".claude/settings.json").write_text("{}")
    assert "Cannot undo" in limbic("undo").err
    assert (limbic("undo").code, home.rules.all()) == (0, [])


def test_a_slip_in_the_settings_does_not_keep_the_hooks_in(home, user, limbic):
    limbic("install", "--write", "--yes")
    home.config_file.write_text("holdout = = 1")
    assert limbic("uninstall", "--yes").code == 0
    assert "hook" not in (user / ".claude/settings.json").read_text()


def test_an_undo_straight_after_forgetting_reverses_nothing_else(home, limbic):
    limbic("add", "Be brief.")
    limbic("forget", limbic("retain", "The queue is SQS.", "--json").json["id"])
    assert ("Forgetting cannot be undone" in limbic("undo").err, len(home.rules.all())) == (True, 1)
    assert (limbic("undo").code, home.rules.all()) == (0, [])


def test_files_in_an_encoding_that_the_agent_cannot_read_are_named(user, limbic):
    limbic("add", "Be brief.")
    (user / ".claude").mkdir()
    (user / ".claude/CLAUDE.md").write_text("# Mine\n", encoding="utf-16")
    (user / ".claude/settings.json").write_text("\ufeff{}", encoding="utf-16-be")
    assert "Save it as UTF-8" in limbic("graduate", "be-brief", "--write").err
    limbic("install", "--write", "--yes")
    assert "big-endian UTF-16" in limbic("install", "--check").out


@needs_links
def test_a_decision_that_fails_is_taken_back_and_not_finished_later(home, user, limbic):
    limbic("add", "Be brief.")
    first, second = user / "first.md", user / "missing" / "second.md"
    second.parent.symlink_to(user / "nowhere")
    with pytest.raises(LimbicError, match="Cannot write"):
        decide(home, "Wrote", files=[(first, None, b"a"), (second, None, b"b")])
    second.parent.unlink()
    assert 'Added "Be brief."' in limbic("undo").out
    assert (first.exists(), second.exists()) == (False, False)
