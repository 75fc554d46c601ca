from limbic_tui.decide import rules
from tests.propose.said import asked, said

TASKS = ("add a date picker", "show the stock", "upgrade the router")


def retype(home):
    rules.add(home, "Update the changelog.")
    again = [asked(f"{task}, and update the changelog", month=month) for month, task in enumerate(TASKS, 1)]
    home.ledger.put([*again, asked("rename the cart", month=3), said("no, the footer is crooked", month=3, chain=1)])


async def test_the_overview_fits_one_small_screen_and_a_month_opens_onto_its_prompts(console, home):
    retype(home)
    home.ledger.put([asked(f"step {month}{n}", month=month) for month in range(1, 8) for n in range(20)])
    async with console((80, 24)) as ui:
        await ui.press("6")
        for words in ("2 of 145 prompts", "Update the changelog.", "IS IT FALLING?", "Jul 2026", "DO NEXT?", "spend"):
            assert words in ui.screen
        await ui.go_to("Mar 2026")
        await ui.press("enter")
        assert "upgrade the router" in ui.screen and "show the stock" not in ui.screen
        await ui.press("escape")
        assert "Mar 2026" in ui.app.frame.detail.line.draw(100)[0].plain
        await ui.press("/")
        assert "no list to filter" in ui.said


async def test_the_overview_gives_no_share_of_a_handful_of_prompts(console, home):
    retype(home)
    async with console() as ui:
        await ui.press("6")
        assert "2 of 5 prompts" in ui.page and "Too early to say" in ui.page and "%" not in ui.page


async def test_chains_shows_a_surprise_only_for_corrections(console, home):
    retype(home)
    async with console() as ui:
        await ui.press("2")
        assert ui.page.count("update the changelog") == len(ui.page.splitlines()) == 3
        assert "0.00" not in ui.screen and "chain of" not in ui.page
        await ui.press("j")
        assert "chain of 1" in ui.page and "0.50" in ui.page
