"""Deciding on proposals."""

import json

import pytest
from msgspec.structs import replace

from limbic_tui.console.flows.start import watch
from limbic_tui.decide import rules
from limbic_tui.deliver.publish import preview
from limbic_tui.deliver.settings import change_setting
from limbic_tui.model.rule import Rule

pytestmark = pytest.mark.usefixtures("proposals")


def statuses(home):
    return {rule.id: rule.status for rule in home.rules.all()}


async def test_the_card_shows_what_was_said_and_done_and_what_accepting_means(console):
    async with console() as ui:
        assert "[1 Inbox (3)]" in ui.screen
        assert "YOU SAID IT 3 times in 3 sessions" in ui.page
        assert "times, in 3 of 3 sessions" in ui.page
        assert "4 of 5 new sessions get it" in ui.page
        await ui.go_to("THE AGENT BROKE IT")
        await ui.press("enter")
        assert len(ui.app.frame.place.rows) == 3
        await ui.press("escape", "escape", "j")
        assert "This rule has no check" in ui.page


async def test_accept_reject_and_skip_each_move_on(console, home, hooked):
    async with console() as ui:
        await ui.press("s")
        assert ui.selected == "short-replies"
        await ui.press("r", "a")
        assert statuses(home) == {"use-uv": "proposed", "short-replies": "rejected", "british": "accepted"}
        assert "British" in preview(home).text
        await ui.press("a")
        assert "Inbox clear: 2 accepted, 1 rejected" in ui.screen


async def test_keys_typed_ahead_decide_one_rule_each_and_outlive_quitting(console, home, hooked):
    async with console() as ui:
        ui.send("r", "a", "r", "q")
        await ui.quitting()
    assert statuses(home) == {"use-uv": "rejected", "short-replies": "accepted", "british": "rejected"}


async def test_enter_and_escape_never_decide_and_letters_only_type_in_the_filter(console, home):
    async with console() as ui:
        await ui.press("enter", "enter", "escape", "escape", "R")
        await ui.type("/raq")
        assert "No match; esc clears" in ui.screen
        await ui.press("escape")
        await ui.type("/brit")
        await ui.press("enter")
        assert [row.id for row in ui.app.frame.place.rows] == ["british"]
        assert set(statuses(home).values()) == {"proposed"}


async def test_undo_works_after_a_restart_selects_the_rule_and_can_be_redone(console, home):
    rules.reject(home, "british")
    async with console() as ui:
        await ui.press("3", "z")
        assert (ui.selected, statuses(home)["british"]) == ("british", "proposed")
        await ui.press("Z")
        assert (ui.selected, statuses(home)["british"]) == ("british", "rejected")
        home.rules.write(replace(home.rules.get("british"), text="Changed by hand."))
        await ui.press("z", "j")
        assert "Cannot undo" in ui.screen and "has changed since" in ui.said
        await ui.press("escape")
        assert "Cannot undo" not in ui.screen


async def test_a_rejection_can_be_reversed_from_the_list_of_all_rules(console, home):
    rules.reject(home, "british")
    async with console() as ui:
        await ui.press("v", "G", "o")
        assert statuses(home)["british"] == "proposed"


async def test_new_results_neither_move_the_cursor_nor_change_the_rule_under_it(console, home, proposals):
    async with console() as ui:
        await ui.press("j")
        home.rules.write(Rule(id="first", text="A better one.", rank=1.0))
        home.rules.write(replace(proposals[1], text="Delete everything."))
        ui.app.start(watch, ui.app)
        await ui.settle()
        assert "A better one." in ui.screen
        assert ui.selected == "short-replies" and "Keep replies short." in ui.page
        await ui.press("a")
        assert statuses(home)["short-replies"] == "proposed"
        assert "has changed since" in ui.said
        assert ui.selected == "short-replies" and "Delete everything." in ui.page


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("n", "retired", "accepted"),
        ("o", "accepted", "rejected"),
        ("b", "accepted", "accepted"),
        ("escape", "accepted", "proposed"),
    ],
)
async def test_a_conflict_asks_which_stands(console, home, proposals, hooked, key, old, new):
    home.rules.write(Rule(id="use-pip", text="Use pip.", status="accepted"))
    home.rules.write(replace(proposals[0], conflicts=("use-pip",)))
    async with console() as ui:
        assert "! conflicts" in ui.screen
        await ui.press("a", "enter")
        assert "Which stands?" in ui.screen
        await ui.press(key)
        assert (statuses(home)["use-pip"], statuses(home)["use-uv"]) == (old, new)


async def test_level_and_merge(console, home):
    async with console() as ui:
        await ui.press("l")
        await ui.choose("guard")
        assert (home.rules.get("use-uv").level, statuses(home)["use-uv"]) == ("guard", "proposed")
        assert "never held out" in ui.page
        await ui.press("j", "l")
        assert "e adds a check" in ui.said
        await ui.press("M")
        await ui.choose("british")
        assert "british" not in statuses(home) or statuses(home)["british"] != "proposed"
        assert [row.id for row in ui.app.frame.place.rows] == ["use-uv", "short-replies"]


async def test_the_first_accept_offers_the_hooks_and_writes_only_on_a_yes(console, home, user):
    settings = user / ".claude" / "settings.json"
    settings.write_text('{"model": "opus"}')
    async with console() as ui:
        await ui.press("a")
        assert "Install the hooks" in ui.screen and "SessionStart" in ui.page
        await ui.press("b")
        assert "The block to paste" in ui.screen
        await ui.press("escape", "3")
        assert settings.read_text() == '{"model": "opus"}'
        await ui.press("i", "y")
        assert json.loads(settings.read_text()).keys() == {"model", "hooks"}
        await ui.press("j")
        assert "hooks not seen yet" in ui.screen


async def test_not_now_closes_the_offer_for_every_agent_and_s_passes_to_the_next(console, user):
    (user / ".codex").mkdir()
    async with console() as ui:
        await ui.press("i")
        assert "Install the hooks for Claude Code" in ui.screen
        await ui.press("escape")
        assert "Install the hooks for" not in ui.screen
        await ui.press("i", "s")
        assert "Install the hooks for Codex" in ui.screen
        await ui.press("escape")


async def test_an_accepted_rule_without_hooks_is_marked_not_delivered(console, home):
    rules.accept(home, "use-uv")
    async with console() as ui:
        await ui.press("3")
        assert "not delivered" in ui.lines[3]
        assert "until the hooks are installed" in ui.page


async def test_a_rule_that_does_not_fit_the_budget_is_named(console, home, hooked):
    change_setting(home, "max_rules", 1)
    for id in ("british", "short-replies"):
        rules.accept(home, id)
    async with console() as ui:
        await ui.press("3")
        assert ui.screen.count("over budget") == 1
        await ui.press("b")
        assert f"DID NOT FIT neither delivered nor held out\n! {preview(home).left_out[0].text}" in ui.page


async def test_a_rule_file_that_does_not_load_is_listed_with_its_reason(console, home):
    (home.rules.folder / "typo.md").write_text("---\nstatus: acepted\n---\nBe brief.")
    async with console() as ui:
        await ui.press("G")
        assert "! not loaded" in ui.screen
        assert "typo.md" in ui.page and "acepted" in ui.page
        await ui.press("a")
        assert "select a rule or a memory first" in ui.said
