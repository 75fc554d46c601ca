from limbic_tui.memory import memories
from limbic_tui.memory.retain import retain
from tests.memory.conftest import quick, shop
from tests.memory.stories import CENTS, REDIS, SQS, read, said

__all__ = ["quick", "shop"]


async def test_search_and_follow_a_conflict_to_its_source(home, shop, console):
    old, new, _ = read(home, said(shop, REDIS), said(shop, SQS, CENTS, day=1), dreaming=True)
    async with console((80, 24)) as ui:
        await ui.type("5/sqs")
        await ui.press("enter")
        assert ui.selected == new.id and "keywords: sqs" in ui.page and "long-term" in ui.page
        await ui.go_to("Redis")
        await ui.press("enter")
        assert ui.selected == old.id and "CONTRADICTED BY" in ui.page
        await ui.press("tab", "G", "enter")
        assert "TIMELINE" in ui.page


async def test_pin_approve_edit_and_forget(home, shop, console):
    retain(home, "The queue is SQS.", by="agent")
    async with console() as ui:
        await ui.press("5")
        assert "not approved" in ui.page
        await ui.press("a", "*", "e", "end")
        await ui.choose(" FIFO")
        (memory,) = memories.memories(home)
        assert (memory.text, memory.pinned, memory.unapproved) == ("The queue is SQS. FIFO", True, False)
        await ui.press("d", "escape")
        assert memories.memories(home)
        await ui.press("d", "y")
        assert not memories.memories(home)


async def test_a_memory_and_its_dialogs_show_markup_literally(home, shop, console):
    retain(home, words := "use list[int and move app/[/slug]", why="[bold]x")
    async with console() as ui:
        await ui.press("5")
        assert words in ui.screen and "[bold]x" in ui.screen
        for key in "edn":
            await ui.press(key)
            assert len(ui.app.screen_stack) == 2 and words in ui.screen
            await ui.press("escape")
