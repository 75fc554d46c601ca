"""What holds on every screen: it fits, reads without colour, and shows other people's text literally."""

import subprocess
import sys

import pytest
from rich.cells import cell_len

from limbic_tui.console.actions import TABS
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.replay.run import replay
from tests.builders import Chat

LOOKS = [((100, 28), True), ((80, 24), False)]  # each size once, and with and without colour
AWKWARD = "use list[int and app/[/slug] [@click=app.quit]x[/] $primary"


@pytest.mark.parametrize(("size", "colour"), LOOKS)
async def test_each_tab_of_the_demo(console, demo, monkeypatch, size, colour):
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    expected = ("IF ACCEPTED", "what you keep typing", "GRADUATE", "TIMELINE", "IS IT FALLING?")
    async with console(size, demo) as ui:
        for words, tab in zip(expected, ("Inbox", "Chains", "Efficacy", "Sessions", "Overview"), strict=True):
            await ui.press(str(TABS.index(tab) + 1))
            assert words in ui.screen + ui.page
            assert "DEMO" in ui.lines[0] and f" {tab}" in ui.lines[1] and "? help" in ui.lines[-1]
            assert "4 Sess" in ui.lines[1]
            assert ui.screen.count("┃> ") == 1, "the cursor, inside the heavy border of the pane that has focus"
            assert {cell_len(line) for line in ui.lines} == {size[0]}


@pytest.mark.parametrize(("size", "colour"), LOOKS)
async def test_each_tab_of_an_empty_home_gives_the_cause(console, monkeypatch, size, colour):
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with console(size) as ui:
        for number, tab in enumerate(TABS, 1):
            await ui.press(str(number))
            assert (
                "Nothing to measure until a rule is accepted" if tab == "Efficacy" else "No transcripts in"
            ) in ui.screen


async def test_no_key_breaks_an_empty_home(console, home):
    async with console() as ui:
        await ui.type("jkgGarselMomtTxwcdyEZz[]")
        await ui.press("enter", "tab", "ctrl+d", "pagedown", "escape", "v", "a")
        assert "select a rule or a memory first" in ui.said
    assert not home.rules.all()


async def test_every_screen_shows_markup_and_escape_codes_literally(console, home, hooked):
    chat = Chat(cwd="/w/[bold]x").prompt("add a page").reply("Done.").prompt(f"no, wrong: {AWKWARD} \x1b]52;c;eA==\x07")
    chat.save()
    replay(home)
    home.rules.write(
        Rule(id="[red]odd", text=AWKWARD, scope="/w/[bold]x", evidence=(Quote(chat.prompt_ids[1], "", AWKWARD),))
    )
    async with console((200, 30)) as ui:
        assert "[red]odd" in ui.screen and "[bold]x" in ui.screen
        for keys in (
            ["e"],
            ["escape", "enter"],
            ["c"],
            ["escape", "d"],
            ["escape", "2"],
            ["4"],
            ["ctrl+p", "l", "i", "s", "t", "["],
        ):
            await ui.press(*keys)
            unwrapped = " ".join(ui.screen.replace("┃", " ").split())
            assert AWKWARD in unwrapped and "\x1b" not in unwrapped
        await ui.press("escape", "1", "1", "a")
        assert 'Accepted "use list[int and app/[/slug] [@click' in ui.screen


async def test_help_the_brief_and_the_doctor(console, proposals):
    async with console((80, 24)) as ui:
        await ui.press("?")
        assert "a Accept the rule, or approve the memory limbic accept" in ui.page and "esc close" in ui.screen
        await ui.press("escape", "a", "escape", "b")
        assert "- Use uv, never pip." in ui.page
        await ui.press("escape")
        await ui.command("doctor")
        assert "limbic install" in ui.page


async def test_a_theme_is_previewed_and_remembered(console, home):
    async with console() as ui:
        await ui.command("theme")
        await ui.press("down")
        assert ui.app.theme == "limbic-light"
        await ui.press("escape")
        assert ui.app.theme == "limbic-dark"
        await ui.command("theme")
        await ui.choose("ansi-light")
    async with console() as ui:
        assert ui.app.theme == home.config().theme == "ansi-light"


def test_the_first_frame_imports_no_feature():
    code = "import sys, limbic_tui.console.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {module.split(".")[1] for module in modules if module.startswith("limbic_tui.")}
    assert packages <= {"console", "store", "model", "checks", "core"}
    assert "numpy" not in modules
