from limbic_tui.replay.run import replay
from tests.console.conftest import console  # noqa: F401
from tests.insight.made import mending, strategies


async def test_the_profile_and_the_forecast_show_markup_literally(console, home):  # noqa: F811
    for day in range(12):
        mending(day, fix="app/[slug]/page.py").prompt("no, that's wrong: move app/[/slug]").save()
    replay(home)
    async with console(size=(80, 24)) as driver:
        await driver.command("Sessions")
        assert "from 11 earlier sessions" in driver.page and "move app/[/slug]" in driver.page
        assert "Risk Chance Happened From" in " ".join(driver.page.split())
        await driver.command("Overview")
        while driver.selected != "Skill":
            before = driver.selected
            await driver.press("j")
            assert driver.selected != before
        assert "app/[slug]/" in driver.page


async def test_a_strategys_evidence_opens_onto_its_sessions(console):  # noqa: F811
    strategies(mending(day) for day in range(3))
    async with console() as driver:
        await driver.command("Inbox")
        assert "in 3 sessions" in driver.page
        await driver.press("enter")
        assert "the build is red, job 2" in driver.screen


async def test_a_count_of_the_profile_opens_onto_its_sessions(console, home):  # noqa: F811
    for day in range(6):
        mending(day).save()
    replay(home)
    async with console() as driver:
        await driver.command("Overview")
        await driver.press("/")
        await driver.choose("Working style")
        await driver.go_to("thoroughness")
        await driver.press("enter")
        assert "the build is red, job 5" in driver.screen
