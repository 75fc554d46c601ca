"""A list that costs the same with 5 rows and with 200,000."""

from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip

from limbic_tui.console.drawing.content import MUTED, fit
from limbic_tui.console.widgets.pane import BLANK, Pane

Draw = Callable[[Any, int], Sequence[Content]]


class Rows(Pane):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows: Sequence[Any] = ()
        self.cursor = 0
        self._draw: Draw = lambda row, width: ()
        self._head: Callable[[int], Content | None] = lambda width: None
        self._row_height = 1
        self._head_height = 0
        self._drawn: dict[tuple[int, int], Sequence[Content]] = {}

    @property
    def row(self) -> Any:
        return self.rows[self.cursor] if self.rows else None

    @property
    def lines(self) -> int:
        return self._head_height + len(self.rows) * self._row_height

    @property
    def screenful(self) -> int:
        return max((self.size.height - self._head_height) // self._row_height - 1, 1)

    def show(
        self,
        rows: Sequence[Any],
        draw: Draw,
        cursor: int = 0,
        row_height: int = 1,
        head: Callable[[int], Content | None] = lambda width: None,
    ) -> None:
        self.rows, self._draw, self._row_height, self._head = rows, draw, row_height, head
        self._head_height = int(head(self.room) is not None)
        self._drawn.clear()
        self.virtual_size = Size(0, self.lines)
        self._place(cursor)

    def move(self, by: int) -> None:
        before = self.cursor
        self._place(before + by)
        if self.cursor != before:
            self.post_message(self.Moved())

    def _place(self, cursor: int) -> None:
        self.cursor = max(min(cursor, len(self.rows) - 1), 0)
        top = self.cursor * self._row_height
        self.reveal(top, top + self._row_height + self._head_height)
        self.refresh()

    def on_resize(self) -> None:
        self._place(self.cursor)

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and at.y >= self._head_height:
            index = (at.y + self.scroll_offset.y - self._head_height) // self._row_height
            if index < len(self.rows):
                self.move(index - self.cursor)
                if event.chain > 1:
                    self.post_message(self.Opened())

    def render_line(self, y: int) -> Strip:
        if y < self._head_height:
            return self.strip((self._head(self.room) or Content()).stylize(MUTED))
        index, line = divmod(y + self.scroll_offset.y - self._head_height, self._row_height)
        if index >= len(self.rows):
            return self.strip(BLANK)
        if (index, self.room) not in self._drawn:
            self._drawn[index, self.room] = [fit(line, self.room) for line in self._draw(self.rows[index], self.room)]
        drawn = self._drawn[index, self.room]
        selected = index == self.cursor and line < len(drawn)
        mark = ">" if selected and not line else ""
        return self.strip(drawn[line] if line < len(drawn) else BLANK, mark, selected=selected)
