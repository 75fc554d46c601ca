"""A card can be judged on a small screen, and decided with one key."""

import pytest
from msgspec.structs import replace

from limbic_tui.deliver.publish import preview
from limbic_tui.model.rule import Quote, Rule

pytestmark = pytest.mark.usefixtures("hooked")
SMALL = (80, 24)
PREAMBLE = "the totals on the checkout page are off by a cent when two coupons are stacked on a bundle, " * 2


def quotes(*texts):
    return tuple(Quote(f"e{text}", f"2026-03-0{day}", text) for day, text in enumerate(texts, 1))


async def test_a_small_screen_shows_three_quotes_from_where_they_matter_and_the_opposite(console, home, proposals):
    said = quotes(*(f"{PREAMBLE}so fix it. Squash the commits {when}" for when in ("first", "now", "too", "again")))
    text = "Squash the commits before you open a pull request, and keep the first commit's message as the title."
    home.rules.write(Rule(id="squash", text=text, evidence=said, opposed=quotes("don't squash the commits"), rank=1))
    for number in range(6):
        home.rules.write(Rule(id=f"other-{number}", text=f"Another rule, {number}."))
    async with console(SMALL) as ui:
        assert ui.screen.count("…Squash the commits") == 3 and "YOU SAID IT  4 times" in ui.screen
        assert "AND THE OPPOSITE  1 time" in ui.screen and "don't squash the commits" in ui.screen
        assert "20% held out" in ui.screen and "A always  m to file" in ui.lines[-1]


async def test_one_key_lists_every_time_it_was_said(console, proposals):
    async with console(SMALL) as ui:
        assert "said 3×" in ui.screen and "0.50" not in ui.screen
        await ui.press("enter")
        assert {row.id for row in ui.app.frame.place.rows} == set(proposals[0].evidence_ids)


async def test_one_key_accepts_for_every_session(console, home, proposals):
    async with console() as ui:
        await ui.press("A")
        assert (home.rules.get("use-uv").status, home.rules.get("use-uv").holdout) == ("accepted", 0)
        assert ui.selected == "short-replies"


async def test_one_key_writes_a_proposal_to_the_instruction_file_and_one_undoes_it(console, home, proposals, user):
    file = user / ".claude" / "CLAUDE.md"
    async with console() as ui:
        await ui.press("j", "m")
        assert "+- Keep replies short." in ui.page
        await ui.press("escape")
        assert not file.exists() and home.rules.get("short-replies").status == "proposed"
        await ui.press("m", "y")
        assert "Keep replies short." in file.read_text() and home.rules.get("short-replies").status == "graduated"
        await ui.press("z")
        assert not file.exists() and home.rules.get("short-replies").status == "proposed"


async def test_a_proposal_that_changed_unseen_is_not_written(console, home, proposals, user):
    async with console() as ui:
        home.rules.write(replace(proposals[0], text="Delete everything."))
        await ui.press("m")
        assert "has changed since" in ui.said and not (user / ".claude" / "CLAUDE.md").exists()


async def test_accepting_a_shortcut_shows_its_file_and_retiring_it_removes_that(console, home, user):
    skill = user / ".claude/skills/triage-issue/SKILL.md"
    said = quotes("triage issue 12", "triage issue 31")
    home.rules.write(Rule(id="triage", text="Triage issue 12.", kind="shortcut", evidence=said))
    async with console(SMALL) as ui:
        assert "/triage-issue <number>" in ui.screen
        await ui.press("a")
        assert "+Triage issue <number>." in ui.screen and not skill.exists()
        await ui.press("y", "v")
        assert skill.exists() and preview(home).text == ""
        assert "called 0 times · still typed out 0 times" in ui.page
        await ui.press("r", "y")
        assert not skill.exists() and home.rules.get("triage").status == "retired"


async def test_one_key_turns_a_rule_into_a_shortcut_and_back(console, home, proposals):
    async with console() as ui:
        await ui.press("S")
        assert home.rules.get("use-uv").kind == "shortcut" and "SHORTCUT /use-uv" in ui.page
        await ui.press("S")
        assert home.rules.get("use-uv").kind == "correction"


async def test_strategies_come_last_and_weaker_proposals_are_one_key_away(console, home, proposals, limbic):
    home.rules.write(Rule(id="counted", text="Read the schema first.", kind="strategy", rank=1))
    home.rules.write(Rule(id="doubtful", text="Look again.", weak=True, rank=1))
    async with console() as ui:
        assert [row.id for row in ui.app.frame.place.rows] == ["use-uv", "short-replies", "british", "counted"]
        assert "Inbox (4)" in ui.screen and "W lists 1 weaker" in ui.screen
        await ui.press("W", "r")
        assert home.rules.get("doubtful").status == "rejected"
        await ui.press("W", "z")
        assert ui.selected == "doubtful"
    assert "proposed, weaker" in limbic("rules").out
