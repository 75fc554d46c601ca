"""Verdicts, on the demo."""

from pathlib import Path

import pytest

from limbic_tui.demo.home import demo_home
from limbic_tui.history import exposures
from limbic_tui.measure.efficacy import efficacy


@pytest.fixture
def demo(tmp_path):
    return demo_home(tmp_path / "demo")


async def select(ui, id):
    await ui.press("3", "g")
    await ui.press(*["j"] * [ui.app.frame.place.view.key(row) for row in ui.app.frame.place.rows].index(id))


async def test_every_verdict_is_spelled_out_and_each_count_opens_onto_its_sessions(console, demo):
    best = next(rule for rule in efficacy(demo).rules if rule.verdict == "graduate")
    async with console(at=demo) as ui:
        await select(ui, best.id)
        assert all(word in ui.screen for word in ("DEMO", "GRADUATE", "REVISE", "CHECK", "keep", "●"))
        assert f"Held out {best.held.missed} of {best.held.sessions} missed" in ui.page
        assert "past the line since" in ui.page and "tokens a session" in ui.page
        await ui.go_to("Held out")
        await ui.press("enter")
        shown = [row.session.id for row in ui.app.frame.place.rows]
        assert set(shown) == set(best.held.session_ids)
        assert set(shown[: best.held.missed]) == set(best.held.missed_ids)
        assert "Held out" in ui.page


async def test_graduating_shows_the_diff_again_if_the_file_changed_and_can_be_undone(console, demo):
    best = next(rule for rule in efficacy(demo).rules if rule.verdict == "graduate")
    file = Path(demo.env["CLAUDE_CONFIG_DIR"], "CLAUDE.md")
    async with console(at=demo) as ui:
        await select(ui, best.id)
        await ui.press("m")
        assert best.text in ui.page
        file.write_text(edited := file.read_text() + "- A line added meanwhile.\n")
        await ui.press("y")
        assert "this is the new diff" in ui.page and file.read_text() == edited
        await ui.press("y")
        assert best.text in file.read_text() and demo.rules.get(best.id).status == "graduated"
        await ui.press("r", "y")
        assert best.text not in file.read_text() and demo.rules.get(best.id).status == "retired"
        await ui.press("z", "z")
        assert file.read_text() == edited and demo.rules.get(best.id).status == "accepted"
        await ui.press("T", "y")
        assert next(rule for rule in efficacy(demo).rules if rule.id == best.id).given.sessions == 0
        await ui.press("x")
        assert demo.rules.get(best.id).holdout == 0


async def test_a_wrong_stop_is_marked_and_an_escalation_raises_the_level(console, demo):
    stop = exposures.attempts(demo)[0]
    raised = next(rule for rule in demo.rules.all() if rule.replaces and rule.level != "note")
    async with console(at=demo) as ui:
        await select(ui, stop.rule)
        await ui.go_to("denied")
        await ui.press("w")
        assert [each.id for each in exposures.attempts(demo) if each.wrong] == [stop.id]
        assert "1 marked wrong" in ui.page
        await ui.command(f"{raised.text} proposed")
        assert f"from note to {raised.level}" in ui.page
        await ui.press("a")
        assert demo.rules.get(raised.replaces).level == raised.level
