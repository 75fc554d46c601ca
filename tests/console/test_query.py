from limbic_tui.memory.retain import retain


async def test_the_query_box_lists_the_tables_answers_and_refuses(home, console):
    retain(home, "Move app/[/slug] first.")
    async with console((80, 24)) as ui:
        await ui.command("SQL")
        assert "a typed prompt: id, ts" in ui.screen
        await ui.choose("select kind, text from memories")
        assert "1 row" in ui.screen and "fact  Move app/[/slug] first." in ui.screen
        await ui.press("ctrl+u")
        await ui.choose("delete from rules")
        assert "only reads" in ui.screen
        await ui.press("escape")
        assert len(ui.app.screen_stack) == 1
