"""The audit, the profile and a session's page."""

from limbic_tui.replay.run import replay
from tests.insight.made import changing, mending, strategies


async def test_a_session_and_the_profile_show_markup_literally(console, home):
    for day in range(5):
        mending(day, fix="app/[slug]/page.py").prompt("no, that's wrong: move app/[/slug]").save()
    replay(home)
    async with console(size=(80, 24)) as ui:
        await ui.command("Sessions")
        assert "move app/[/slug]" in ui.page and "after an edit of `app/[slug]/page.py`" in ui.page
        assert "TIMELINE" in ui.screen and "FORECAST" not in ui.page
        await ui.command("profile")
        assert "app/[slug]/ is unreliable: you corrected it in 5 of 5 sessions" in ui.page


async def test_a_strategys_evidence_opens_onto_its_sessions(console):
    strategies(mending(day) for day in range(3))
    async with console() as ui:
        await ui.press("1")
        assert "in 3 sessions" in ui.page
        await ui.press("enter")
        assert "the build is red, job 2" in ui.screen


async def test_a_finding_drafts_its_rule_and_every_count_opens_onto_its_sessions(console, home):
    for day in range(6):
        (changing(day, "cart.py") if day < 4 else mending(day)).save()
    replay(home)
    async with console() as ui:
        await ui.press("6")
        await ui.go_to("In 4 of 6 sessions, a turn changed code")
        await ui.press("enter", "enter")
        assert len(ui.app.frame.place.rows) == 4
        await ui.press("escape", "G", "enter")
        assert "TOOLS USED" in ui.page and " 0 of " not in ui.page
        await ui.go_to("checks passing")
        await ui.press("enter")
        assert "the build is red, job 5" in ui.screen
        await ui.press("escape", "escape", "g", "n", "ctrl+s")
    assert "Run the tests after you change code." in [rule.text for rule in home.rules.all()]
