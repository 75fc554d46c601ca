"""The query box: a line of SQL above its answer."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from limbic_tui.api import sql
from limbic_tui.console.dialogs.dialog import SURROUND, Dialog
from limbic_tui.console.drawing.content import BOLD, MUTED, fit, text
from limbic_tui.console.drawing.page import Line, Page, aside, field, warning
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.widgets.detail import Detail
from limbic_tui.console.widgets.search import Search
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.home import Home

WIDEST = 40  # cells of any column but the last, which has the rest of the line
QUERY_LINES = 2  # the query's own, and the gap under it
PAGE = 10  # lines


class QueryBox(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c", "leave", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("up", "move(-1)", priority=True),
        Binding("pagedown", f"move({PAGE})", priority=True),
        Binding("pageup", f"move({-PAGE})", priority=True),
    ]

    def __init__(self, home: Home) -> None:
        super().__init__()
        self._home = home
        self._typed, self._answer = Search("select label, count(*) from events group by 1"), Detail(_tables())
        self._typed.styles.margin = (0, 2, 1, 2)
        self._answer.can_focus = False

    def compose(self) -> ComposeResult:
        with self.box("SQL, read-only", wide=True):
            yield self._typed
            yield self._answer
            yield self.key_bar({"enter": "run", "↑↓": "scroll", "esc": "close"})

    def on_resize(self) -> None:
        self._answer.styles.height = max(self.app.size.height - SURROUND - QUERY_LINES, 1)

    def on_search_edited(self, message: Search.Edited) -> None:
        message.stop()

    def on_input_submitted(self, message: Search.Submitted) -> None:
        message.stop()
        self._show(message.value)

    @work(exclusive=True)
    async def _show(self, query: str) -> None:
        self._answer.show([aside("Running…")])
        try:
            page = _rows(await in_thread(partial(sql.run, self._home, query))) if query.strip() else _tables()
        except LimbicError as error:
            page = [warning(error.message), aside(error.hint)]
        self._answer.show(page)

    def action_move(self, by: int) -> None:
        self._answer.scroll_lines(by)

    def action_leave(self) -> None:
        self.finish(None)


def _tables() -> Page:
    return [field(str(name), (f"{row}: ", MUTED), str(columns)) for name, row, columns in sql.listing().rows]


def _rows(answer: sql.Answer) -> Page:
    rows = answer.text_rows()
    columns = zip(answer.columns, *rows, strict=True)
    widths = [min(max(text(cell).cell_length for cell in column), WIDEST) for column in columns]

    def drawn(cells: Sequence[str]) -> Content:
        return text("  ").join([*map(fit, cells[:-1], widths), text(cells[-1])])

    lines = [drawn(answer.columns).stylize(BOLD), *map(drawn, rows)]
    return [aside(answer.size()), *(Line(partial(fit, line)) for line in lines)]
