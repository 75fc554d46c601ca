"""Takes new words for a memory."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from limbic_tui.console.dialogs.dialog import Dialog
from limbic_tui.console.widgets.search import Search
from limbic_tui.model.text import RECORD_LIMIT


class Reword(Dialog[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c", "leave", priority=True),
        Binding("ctrl+s", "save", priority=True),
    ]

    def __init__(self, words: str) -> None:
        super().__init__()
        self._typed = Search("What should be remembered")
        self._typed.value, self._typed.max_length = words, RECORD_LIMIT

    def compose(self) -> ComposeResult:
        with self.box("Reword the memory", wide=True):
            yield self._typed
            yield self.key_bar({"enter": "save", "esc": "cancel"})

    def on_search_edited(self, message: Search.Edited) -> None:
        message.stop()

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        self.finish(self._typed.value)

    def action_leave(self) -> None:
        self.finish(None)
