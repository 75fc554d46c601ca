"""Model runs show their cost first, and can be cancelled."""

import threading

import pytest

from limbic_tui.model.event import Event
from limbic_tui.oracle.backends.base import Failure
from tests.builders import Chat
from tests.oracle.fake import fake_model
from tests.oracle.served import sensible


@pytest.fixture
def model(monkeypatch):
    model = fake_model(monkeypatch, sensible)
    model.problem, model.describe = lambda: None, lambda: "a stand-in"
    return model


async def test_with_no_model_it_says_why(console, chats):
    async with console() as ui:
        await ui.press("L")
        assert "ANTHROPIC_API_KEY" in ui.app.status.error


async def test_a_first_run_offers_the_closer_reading_and_spends_only_on_a_yes(console, home, model):
    Chat().prompt("add a parser").reply("Done.").prompt("no, not like that").save()
    async with console() as ui:
        assert "L has a model read it closely, for about $" in ui.said
        await ui.press("L", "enter")
        assert "Would make" in ui.page and "60 calls and $1.00" in ui.page
        await ui.press("escape")
        assert not model.requests
        await ui.press("L", "y")
        assert "Made 2 calls" in ui.said
    assert {event.labeller for event in home.ledger.all(Event)} == {"oracle"}


async def test_a_run_shows_its_calls_against_the_cap_and_escape_cancels_it(console, home, chats, model):
    called = threading.Event()

    def hang(request, stop):
        called.set()
        stop.wait(20)
        raise Failure("cancelled", "Cancelled.")

    model.call = hang
    async with console() as ui:
        await ui.press("L")
        ui.send("y")
        await ui.until(lambda: called.is_set() and "of 60 calls" in ui.screen)
        await ui.press("escape")
        assert "cancelled" in ui.said
    assert {event.labeller for event in home.ledger.all(Event)} == {"local"}


async def test_the_offline_test_asks_first(console, proposals, model):
    async with console() as ui:
        await ui.press("t")
        assert "offline?" in ui.screen and "Would make" in ui.page
        assert not model.requests
