"""The first run, and the tabs that show prompts and sessions."""

import threading

import pytest

from limbic_tui.console.flows.start import watch
from limbic_tui.dream import run as dream_run
from limbic_tui.history.events import find_event
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.session import Session
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.stages import read_ahead
from limbic_tui.store.cursors import advance
from tests.builders import Chat


@pytest.fixture
def corrections(home, chats):
    ids = [chat.prompt_ids[1] for chat in chats]
    for id in ids:
        relabel(home, id, "correction", lesson=False)
    return ids


async def test_a_first_run_reads_the_history_and_proposes(console, home):
    for day in range(3):
        Chat(day=day).prompt("add a parser").command("npm install yaml").reply("Done.").prompt(
            "no, always use pnpm, never npm"
        ).save()
    async with console() as ui:
        assert "pnpm" in ui.page
        assert "Read 3 sessions" in ui.said and "cleanupPeriodDays" in ui.said
    assert [rule.status for rule in home.rules.all()] == ["proposed"]
    async with console() as ui:
        assert not ui.said


@pytest.mark.slow
async def test_a_long_history_shows_cards_before_its_replay_has_stored_a_session(console, home, monkeypatch):
    for day in range(3):
        Chat(day=day).prompt("add a parser").reply("Done.").prompt("no, always use pnpm, never npm").save()
    go_on, replay = threading.Event(), dream_run.replay
    monkeypatch.setattr(read_ahead, "MIN_BYTES_FOR_WORKERS", 0)
    monkeypatch.setattr(dream_run, "replay", lambda *arguments: go_on.wait(20) and replay(*arguments))
    async with console(settle=False) as ui:
        await ui.until(lambda: "pnpm" in ui.screen and "partial" in ui.lines[0])
        assert not home.ledger.all(Session)
        go_on.set()
        await ui.settle()
        assert "Read 3 sessions: 6 new prompts" in ui.said and "partial" not in ui.lines[0]


async def test_with_no_transcripts_it_names_the_folder_and_offers_the_demo(console, home, user):
    async with console() as ui:
        assert f"No transcripts in {user / '.claude' / 'projects'}" in ui.page
        ui.send("D")
        await ui.quitting()
    assert ui.app.return_value == "demo"
    assert not home.path.exists()


async def test_a_first_run_says_what_is_kept_shows_progress_and_can_be_cancelled(console, home, monkeypatch):
    for day in range(3):
        Chat(day=day).prompt("add a parser").save()
    report, reached, go_on = Progress.report, threading.Event(), threading.Event()

    def held(progress, stage, done, total):
        report(progress, stage, done, total)
        if (done, total) == (1, 3):
            reached.set()
            go_on.wait(20)

    monkeypatch.setattr(Progress, "report", held)
    async with console(settle=False) as ui:
        await ui.until(lambda: reached.is_set() and "1/3" in ui.screen and "3 transcripts" in ui.screen)
        assert "300 characters" in ui.page
        ui.app.start(watch, ui.app)
        await ui.until(lambda: "partial" in ui.lines[0])
        ui.send("escape")
        await ui.until(lambda: "stopping" in ui.screen)
        go_on.set()
        await ui.settle()
        assert 0 < len(home.ledger.all(Session)) < 3 and "partial" in ui.lines[0]
        await ui.press("ctrl+r")
        assert len(home.ledger.all(Session)) == 3 and "partial" not in ui.lines[0]


async def test_an_unfinished_replay_marks_the_counts_as_partial(console, home, chats):
    async with console() as ui:
        assert "[6 Overview]" in ui.screen and "Partial" not in ui.page
        advance(home, {}, unfinished=True)
        ui.app.start(watch, ui.app)
        await ui.settle()
        assert "partial" in ui.lines[0] and "Partial" in ui.page


async def test_a_prompt_opens_onto_its_place_in_its_session(console, corrections):
    async with console() as ui:
        await ui.press("2", "G", "enter")
        assert {row.id for row in ui.app.frame.place.rows} == set(corrections)
        await ui.press("enter")
        assert ui.app.frame.detail.line.about[0].id == corrections[-1]
        await ui.press("1")
        assert "9 prompts, and no clear repeat yet" in ui.page


async def test_a_label_is_changed_from_a_chain_and_undone(console, home, corrections):
    async with console() as ui:
        await ui.press("2", "c")
        assert "select a prompt first" in ui.said
        await ui.go_to("take attrs out")
        await ui.press("c", "d", "y")
        event = find_event(home, corrections[-1])
        assert (event.label, event.lesson, event.labeller) == ("directive", True, "person")
        await ui.press("z")
        assert find_event(home, corrections[-1]).label == "correction"


async def test_a_rule_is_written_from_the_selected_prompt(console, home, corrections):
    async with console() as ui:
        await ui.press("2", "enter", "y")
        assert "take attrs out" in ui.app.clipboard
        await ui.press("n", "ctrl+s")
    (written,) = [rule for rule in home.rules.all() if rule.origin == "person"]
    assert (written.evidence_ids, written.scope) == ([corrections[-1]], "/w/shop")


async def test_a_session_is_stepped_through_without_its_transcript_and_forgetting_asks(console, home, chats):
    for chat in chats:
        chat.save().unlink()
    async with console() as ui:
        await ui.press("4", "enter", "j", "d", "enter")
        assert "take attrs out" in ui.page
        await ui.press("escape")
        assert len(home.ledger.all(Event)) == 9
        await ui.press("d", "y")
        assert chats[-1].prompt_ids[1] not in {event.id for event in home.ledger.all(Event)}
        assert "take attrs out" not in ui.page
        await ui.press("escape", "d", "y")
        assert len(ui.app.frame.place.rows) == 2


async def test_choosing_a_project_narrows_the_lists(console, chats):
    Chat(cwd="/w/blog", day=9).prompt("write a post").save()
    async with console() as ui:
        await ui.press("4", "p")
        await ui.choose("blog")
        assert [row.opening for row in ui.app.frame.place.rows] == ["write a post"]
        await ui.command("pandas")
        assert ui.selected == "session-1"


async def test_calibrating_stores_each_answer_and_a_key_too_many_decides_nothing(console, home, proposals):
    async with console() as ui:
        await ui.command("calibrate")
        assert "1 of 9" in ui.screen and "now" not in ui.page.split()
        await ui.type("cysn" + "a" * 9)
        await ui.press("enter")
        assert "of 8 prompts" in ui.page and "Precision" in ui.page
    given = [event.person for event in home.ledger.all(Event) if event.person]
    assert sorted((label.name, label.lesson) for label in given) == [("accept", False)] * 6 + [
        ("correction", True),
        ("neutral", False),
    ]
    assert {rule.status for rule in home.rules.all()} == {"proposed"}


async def test_curate_lists_the_lines_that_the_agent_breaks(console, user, chats):
    (user / ".claude" / "CLAUDE.md").write_text("- Never run `pip install`; use `uv add`.\n")
    async with console() as ui:
        await ui.command("curate")
        assert "times, in 3 of 3 sessions" in ui.page
        await ui.go_to("BROKE IT")
        await ui.press("enter")
        assert len(ui.app.frame.place.rows) == 3 and "The agent ran `pip install" in ui.page


async def test_a_first_run_at_80x24_names_the_tabs_and_shows_what_the_agent_did(console):
    for day in range(6):
        chat = Chat(day=day).prompt("add a parser").command("npm install yaml").reply("Done.")
        chat.prompt("no, always use pnpm, never npm: it is what this repository has used from the start").save()
        Chat(day=day + 6).prompt(f"try {day}").command("pnpm add yaml").save()
    async with console((80, 24)) as ui:
        assert "cleanupPeriodDays" in ui.screen and "THE AGENT BROKE IT" in ui.screen
        assert "6 Overview" in ui.lines[0] and "broken in 6 sessions" in ui.screen
        await ui.pilot.resize_terminal(64, 40)
        await ui.settle()
        assert "6 Over" in ui.lines[0]
