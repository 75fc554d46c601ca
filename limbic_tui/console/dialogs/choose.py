"""Picks one of a few options, or of thousands, by typing or by arrows. The palette is one of these."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from limbic_tui.console.dialogs.dialog import SURROUND, Dialog
from limbic_tui.console.drawing.content import KEY, MUTED, fit, spread, text
from limbic_tui.console.shell.place import matches
from limbic_tui.console.widgets.rows import Rows
from limbic_tui.console.widgets.search import Search
from limbic_tui.model.errors import LimbicError

T = TypeVar("T")
MAX_ROWS = 14


class Option(NamedTuple, Generic[T]):
    value: T
    name: str
    more: str = ""  # shown dimly at the right
    key: str | None = None


class Choose(Dialog[T | None]):
    """Returns the option's value, or None. `preview` is told of each option that the cursor comes to.

    `more` fetches options that are slow to find. They are added at the end, while the person may already be typing.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c", "leave", priority=True),
        Binding("down,ctrl+n,tab", "move(1)", priority=True),
        Binding("up,ctrl+p,shift+tab", "move(-1)", priority=True),
        Binding("pagedown", f"move({MAX_ROWS})", priority=True),
        Binding("pageup", f"move({-MAX_ROWS})", priority=True),
    ]

    def __init__(
        self,
        title: str,
        options: Sequence[Option[T]],
        current: T | None = None,
        preview: Callable[[T], None] | None = None,
        more: Callable[[], Awaitable[Sequence[Option[T]]]] | None = None,
    ) -> None:
        super().__init__()
        self._title, self._options, self._preview, self._query = title, options, preview, ""
        self._more = more
        self._first = next((index for index, option in enumerate(options) if option.value == current), 0)
        self._typed, self._rows = Search("Type to narrow the list"), Rows()
        self._rows.can_focus = False

    def compose(self) -> ComposeResult:
        with self.box(self._title, wide=len(self._options) > MAX_ROWS):
            yield self._typed
            yield self._rows
            yield self.key_bar({"↑↓": "move", "enter": "choose", "esc": "cancel"})

    def on_mount(self) -> None:
        self._list(self._first)
        if self._more:
            self.run_worker(self._extend(self._more))

    async def _extend(self, more: Callable[[], Awaitable[Sequence[Option[T]]]]) -> None:
        with suppress(LimbicError, OSError):  # the frame behind reports what cannot be read
            self._options = [*self._options, *await more()]
        self._list(self._rows.cursor)

    def on_search_edited(self, message: Search.Edited) -> None:
        message.stop()
        self._narrow()

    def _narrow(self) -> None:
        if (query := self._typed.value.casefold().strip()) != self._query:
            self._query = query
            self._list(0)
            self._show_preview()

    def _list(self, cursor: int) -> None:
        words = self._query.split()
        found = [option for option in self._options if matches(words, f"{option.name} {option.more}")]
        found.sort(key=lambda option: not option.name.casefold().startswith(self._query))
        self._rows.styles.height = max(min(len(self._options), MAX_ROWS, self.app.size.height - SURROUND - 2), 1)
        self._rows.show(found, _draw, cursor)

    def action_move(self, by: int) -> None:
        self._rows.move(by)

    def on_pane_moved(self, message: Rows.Moved) -> None:
        message.stop()
        self._show_preview()

    def _show_preview(self) -> None:
        if self._preview and self._rows.rows:
            self._preview(self._rows.row.value)

    def on_input_submitted(self) -> None:
        self._narrow()
        if self._rows.rows:
            self.finish(self._rows.row.value)

    def on_pane_opened(self, message: Rows.Opened) -> None:
        message.stop()
        self.on_input_submitted()

    def action_leave(self) -> None:
        self.finish(None)


def _draw(option: Option[object], width: int) -> list[Content]:
    key = text() if option.key is None else fit((option.key, KEY), 4)
    room = max(width - key.cell_length - text(option.name).cell_length - 3, width // 4)
    return [spread(text(key, option.name), text((option.more, MUTED)).truncate(room, ellipsis=True), width - 1)]
