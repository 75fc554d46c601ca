"""A box above the frame that shows a page and takes one of a few keys."""

import math
import time
from collections.abc import Mapping
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen

from limbic_tui.console.actions import FAR
from limbic_tui.console.drawing.content import keys, text
from limbic_tui.console.drawing.page import Page
from limbic_tui.console.widgets.bar import Bar, Item
from limbic_tui.console.widgets.detail import Detail
from limbic_tui.model.text import one_line

T = TypeVar("T")
SURROUND = 7  # lines of the screen that a dialog needs around its page
READING_TIME = 1.0  # seconds in which a key cannot yet be meant for a dialog that opened by itself
_SCROLL = {"j": 1, "down": 1, "k": -1, "up": -1, "g": -FAR, "home": -FAR, "G": FAR, "end": FAR}
_PAGES = {"ctrl+d": 1, "pagedown": 1, "space": 1, "ctrl+u": -1, "pageup": -1}


class Dialog(ModalScreen[T]):
    def box(self, title: str, *, wide: bool = False) -> Vertical:
        box = Vertical(id="box", classes="wide" if wide else "")
        box.border_title = text(one_line(title))
        return box

    def key_bar(self, offered: Mapping[str, str]) -> Bar:
        bar = Bar("keys")
        bar.show([Item(keys([pair])) for pair in offered.items()])
        return bar

    def on_resize(self) -> None:
        for detail in self.query("#box > Detail"):
            detail.styles.max_height = max(self.app.size.height - SURROUND, 1)

    def finish(self, result: T) -> None:
        """Close the dialog with this result, unless a key that was typed ahead has closed it already."""
        if self.is_active:
            self.dismiss(result)


class Ask(Dialog[str]):
    """Returns the key that was pressed, or "" for esc. Enter never answers, so a stray one decides nothing."""

    def __init__(
        self, title: str, page: Page, answers: Mapping[str, str] | None = None, leave: str = "", *, wide: bool = False
    ) -> None:
        super().__init__()
        self._title, self._answers, self._wide = title, answers or {}, wide
        self._leave = leave or ("cancel" if answers else "close")
        self.detail = Detail(page)

    def compose(self) -> ComposeResult:
        with self.box(self._title, wide=self._wide):
            yield self.detail
            yield self.key_bar({**self._answers, "esc": self._leave})

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if event.key in self._answers:
            self.finish(event.key)
        elif event.key in ("escape", "ctrl+c", "q", "n", "question_mark"):
            self.finish("")
        elif event.key in _SCROLL:
            self.detail.scroll_lines(_SCROLL[event.key])
        elif event.key in _PAGES:
            self.detail.scroll_lines(_PAGES[event.key] * (self.detail.size.height - 1))


class Unprompted(Ask):
    """A question that no key opened. It ignores keys at first, since those were meant for what it covers."""

    _shown = math.inf

    def on_mount(self) -> None:
        self._shown = time.monotonic()

    def finish(self, result: str) -> None:
        if time.monotonic() - self._shown >= READING_TIME:
            super().finish(result)
