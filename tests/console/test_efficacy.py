"""Verdicts, and acting on them."""

import pytest

from limbic_tui.decide import rules
from limbic_tui.history.stops import stops
from limbic_tui.measure import graduate, retest
from limbic_tui.measure.efficacy import efficacy
from limbic_tui.replay.run import replay
from tests.builders import Chat


@pytest.fixture
def accepted(home):
    return rules.add(home, "Keep replies short.")


@pytest.fixture
def instructions(user):
    file = user / ".claude" / "CLAUDE.md"
    file.parent.mkdir(exist_ok=True)
    file.write_text("- Spell as the British do.\n")
    return file


async def select(ui, id):
    await ui.press("3", "g")
    await ui.press(*["j"] * [ui.app.frame.place.view.key(row) for row in ui.app.frame.place.rows].index(id))


async def test_every_verdict_is_spelled_out_and_each_count_opens_onto_its_sessions(console, demo):
    best = next(rule for rule in efficacy(demo).rules if rule.verdict == "graduate")
    few = next(rule for rule in efficacy(demo).rules if 0 < rule.held.sessions < 10)
    async with console(at=demo) as ui:
        await select(ui, best.id)
        assert all(word in ui.screen for word in ("DEMO", "GRADUATE", "REVISE", "CHECK", "not known yet", "●"))
        assert f"Held out {best.held.missed} of {best.held.sessions} missed" in ui.page
        assert "past the line since" in ui.page and "tokens a session" in ui.page
        await select(ui, few.id)
        assert f"of {few.held.sessions} missed\n" in ui.page, "with no percentage of so few"
        await select(ui, best.id)
        await ui.go_to("Held out")
        await ui.press("enter")
        shown = [row.session.id for row in ui.app.frame.place.rows]
        assert set(shown) == set(best.held.session_ids)
        assert set(shown[: best.held.missed]) == set(best.held.missed_ids)
        assert "Held out" in ui.page


async def test_a_rules_history_is_the_same_figure_here_and_in_the_editor(console, home, chats):
    Chat(day=5).prompt("say hello").reply("Hello.").save()  # a session where the check does not apply
    replay(home)
    rules.add(home, "Never run `pip install pandas`.")
    async with console() as ui:
        await ui.press("3")
        assert "1 of 3 times, in 1 of 3 sessions" in ui.page and "of 4" not in ui.page
        await ui.press("e")
        assert "1 of 3 times, in 1 of 3 sessions" in ui.page


async def test_graduating_shows_the_diff_again_if_the_file_changed(console, home, accepted, instructions):
    async with console() as ui:
        await ui.press("3", "m")
        assert accepted.text in ui.page
        instructions.write_text(edited := instructions.read_text() + "- A line added meanwhile.\n")
        await ui.press("y")
        assert "this is the new diff" in ui.page and instructions.read_text() == edited
        await ui.press("y")
    assert accepted.text in instructions.read_text() and "added meanwhile" in instructions.read_text()
    assert home.rules.get(accepted.id).status == "graduated"


async def test_retiring_a_graduated_rule_takes_it_out_of_the_file(console, home, accepted, instructions):
    graduate.apply(home, graduate.plan(home, accepted.id))
    assert accepted.text in instructions.read_text()
    async with console() as ui:
        await ui.press("3", "r", "y")
    assert accepted.text not in instructions.read_text()
    assert home.rules.get(accepted.id).status == "retired"


async def test_undo_takes_back_a_retirement_and_then_the_graduation(console, home, accepted, instructions):
    before = instructions.read_text()
    graduate.apply(home, graduate.plan(home, accepted.id))
    retest.apply(home, retest.retire_plan(home, accepted.id))
    async with console() as ui:
        await ui.press("z", "z")
    assert instructions.read_text() == before
    assert home.rules.get(accepted.id).status == "accepted"


async def test_stopping_the_test_gives_the_rule_to_every_session(console, home, accepted):
    async with console() as ui:
        await ui.press("3", "x")
    assert home.rules.get(accepted.id).holdout == 0


@pytest.mark.slow
async def test_retesting_counts_from_nothing_again(console, demo):
    best = next(rule for rule in efficacy(demo).rules if rule.verdict == "graduate")
    async with console(at=demo) as ui:
        await select(ui, best.id)
        await ui.press("T", "y")
    assert next(rule for rule in efficacy(demo).rules if rule.id == best.id).given.sessions == 0


@pytest.mark.slow
async def test_a_wrong_stop_is_marked_and_an_escalation_raises_the_level(console, demo):
    stop = stops(demo)[0]
    raised = next(rule for rule in demo.rules.all() if rule.replaces and rule.level != "note")
    async with console(at=demo) as ui:
        await select(ui, stop.rule)
        await ui.go_to("denied")
        await ui.press("w")
        assert [each.id for each in stops(demo) if each.wrong] == [stop.id]
        assert "1 marked wrong" in ui.page
        await ui.command(f"{raised.text} proposed")
        assert f"from note to {raised.level}" in ui.page
        await ui.press("a")
        assert demo.rules.get(raised.replaces).level == raised.level
