from limbic_tui.decide import rules
from tests.propose.said import asked, said

TASKS = ("add a date picker", "show the stock", "upgrade the router")


def retype(home):
    rules.add(home, "Update the changelog.")
    again = [asked(f"{task}, and update the changelog", month=month) for month, task in enumerate(TASKS, 1)]
    home.ledger.put([*again, asked("rename the cart", month=3), said("no, the footer is crooked", month=3, chain=1)])


async def test_the_overview_leads_with_retyping_and_a_month_opens_onto_its_prompts(console, home):
    retype(home)
    async with console() as ui:
        await ui.press("6")
        assert ui.selected == "Retyping" and "2 of 5 prompts" in ui.page and "Update the changelog." in ui.page
        await ui.go_to("Mar 2026")
        await ui.press("enter")
        assert "upgrade the router" in ui.screen and "show the stock" not in ui.screen


async def test_chains_shows_a_surprise_only_for_corrections(console, home):
    retype(home)
    async with console() as ui:
        await ui.press("2")
        assert all(task in ui.page for task in TASKS) and "0.00" not in ui.screen and "chain of" not in ui.page
        await ui.press("j")
        assert "chain of 1" in ui.page and "0.50" in ui.page
