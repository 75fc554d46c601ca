"""One line across the screen: the tabs, the status line or the footer."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.widget import Widget

from limbic_tui.console.drawing.content import spread


class Item(NamedTuple):
    content: Content
    action: str = ""  # what a click on it does


class Bar(Widget):
    """Items at both ends. Those on the left that do not fit are dropped from the last, whole."""

    ALLOW_SELECT = False

    def __init__(self, id: str, gap: int = 2) -> None:
        super().__init__(id=id)
        self._gap = gap
        self._ends: tuple[Sequence[Item], Sequence[Item]] = ((), ())
        self._spots: list[tuple[range, str]] = []

    def show(self, left: Sequence[Item], right: Sequence[Item] = ()) -> None:
        if (left, right) != self._ends:
            self._ends = (left, right)
            self.refresh()

    def render(self) -> Content:
        left, right = map(list, self._ends)
        start = self.size.width - self._joined(right).cell_length
        while len(left) > 1 and self._joined(left).cell_length > start - 2:
            left.pop()
        self._spots = []
        for x, items in ((0, left), (start, right)):
            for content, action in items:
                self._spots.append((range(x, x + content.cell_length), action))
                x += content.cell_length + self._gap
        return spread(self._joined(left), self._joined(right), self.size.width)

    def _joined(self, items: Sequence[Item]) -> Content:
        return Content(" " * self._gap).join([item.content for item in items])

    async def on_click(self, event: events.Click) -> None:
        if at := event.get_content_offset(self):
            for cells, action in self._spots:
                if action and at.x in cells:
                    await self.app.run_action(f"act({action!r})")
