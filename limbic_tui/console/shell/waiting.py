"""Holds the keyboard while a dialog's content is worked out."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen

from limbic_tui.console.drawing.content import keys, text
from limbic_tui.console.widgets.bar import Bar, Item

T = TypeVar("T")


class Abandoned(Exception):
    """The person pressed esc instead of waiting."""


class Waiting(ModalScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._escape = asyncio.Event()

    def compose(self) -> ComposeResult:
        bar = Bar("footer")
        bar.show([Item(text("One moment…")), Item(keys([("esc", "cancels")]))])
        yield bar

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in ("escape", "ctrl+c"):
            self._escape.set()

    async def until(self, work: Awaitable[T]) -> T:
        working, escape = asyncio.ensure_future(work), asyncio.ensure_future(self._escape.wait())
        try:
            await asyncio.wait([working, escape], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Abandoned
            return working.result()
        finally:
            working.cancel()
            escape.cancel()
