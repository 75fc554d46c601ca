"""Model runs show their cost first, and can be cancelled."""

import pytest

from limbic_tui.console.flows.reading import QUESTION
from limbic_tui.detect.labelling.by_model import QUESTION as LABELS
from limbic_tui.model.event import Event
from limbic_tui.oracle.backends.base import Failure
from limbic_tui.oracle.cache import AnswerFolder
from tests.oracle.fake import fake_model
from tests.oracle.served import sensible, two_corrections


@pytest.fixture
def model(monkeypatch):
    model = fake_model(monkeypatch, sensible)
    model.problem, model.describe = lambda: None, lambda: "a stand-in"
    return model


async def test_with_no_model_it_says_why(console, chats):
    async with console() as ui:
        await ui.press("L")
        assert "ANTHROPIC_API_KEY" in ui.app.status.error


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr("limbic_tui.console.dialogs.dialog.READING_TIME", 0)


async def test_a_first_run_asks_and_a_yes_brings_cards_and_labels(console, home, model, at_once):
    two_corrections()
    async with console(size=(80, 24)) as ui:
        await ui.press("enter")
        for words in (QUESTION, "Anthropic", "about 2 calls and 2 minutes", "about 1 cent", "y read it"):
            assert words in ui.screen
        assert not model.requests
        await ui.press("y")
        assert "Made 3 calls" in ui.said and "Add packages with pnpm" in ui.screen
    assert {event.labeller for event in home.ledger.all(Event)} == {"oracle"}
    assert not home.config().read_daily


async def test_a_no_is_remembered_and_the_footer_keeps_the_key(console, proposals, model, at_once):
    async with console(size=(80, 24)) as ui:
        assert QUESTION in ui.screen
        await ui.press("n")
    async with console(size=(80, 24)) as ui:
        assert QUESTION not in ui.screen and "L model" in ui.lines[-1] and not model.requests
        await ui.press("L", "y")
        assert "Made 2 calls" in ui.said


async def test_a_key_that_was_meant_for_the_inbox_does_not_answer(console, chats, model, monkeypatch):
    monkeypatch.setattr("limbic_tui.console.dialogs.dialog.READING_TIME", 3600)
    async with console() as ui:
        await ui.press("y", "n")
        assert QUESTION in ui.screen and not model.requests


async def test_cards_show_while_the_labels_are_awaited_and_outlive_escape(console, model, at_once):
    two_corrections()
    answer = model.call

    def hang_on_labels(request, stop):
        if request.schema == LABELS.schema:
            stop.wait(20)
            raise Failure("cancelled", "Cancelled.")
        return answer(request, stop)

    model.call = hang_on_labels
    async with console() as ui:
        ui.send("y")
        await ui.until(lambda: "Add packages with pnpm in" in ui.screen and "labelling" in ui.screen)
        await ui.press("escape")
        assert "cancelled" in ui.said and "Add packages with pnpm in" in ui.screen


async def test_reading_daily_is_a_choice_of_its_own_and_shows_on_the_overview(console, home, chats, model, at_once):
    async with console() as ui:
        await ui.press("n", "B")
        assert "once a day, $1.00 a run and $2.00 a month" in ui.page and not home.config().read_daily
        await ui.press("y", "6")
        assert "all runs this month: $0.00 of $2.00" in ui.page
        await ui.press("G", "enter")
        assert "Last run none yet" in ui.page and home.config().read_daily
        await ui.press("B")
    assert not home.config().read_daily and not model.requests
    assert AnswerFolder(home).last_used() == model.name


async def test_the_offline_test_asks_first(console, proposals, model, at_once):
    async with console() as ui:
        await ui.press("n", "t")
        assert "offline?" in ui.screen and "Would make" in ui.page
        assert not model.requests
