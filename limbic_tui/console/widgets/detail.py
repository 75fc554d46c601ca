"""Shows a page. Lines are wrapped only as they come into sight, so a session of any length opens at once."""

from bisect import bisect_right

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip

from limbic_tui.console.drawing.page import Line, Page
from limbic_tui.console.widgets.pane import BLANK, GUTTER, Pane


class Detail(Pane):
    def __init__(self, page: Page = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.page = page
        self.cursor = self._first_stop()
        self._wrapped: list[Content] = []
        self._starts: list[int] = []  # where each line of the page that is wrapped so far begins
        self._width = 0

    @property
    def line(self) -> Line | None:
        """The line under the cursor, if that shows: the pane has focus, and the line is in sight."""
        if self.cursor is None or not self.is_attached or self.screen.focused is not self:
            return None
        return self.page[self.cursor] if self._in_sight(self.cursor) else None

    def show(self, page: Page, *, keep_place: bool = False) -> None:
        self.page = page
        if not (keep_place and self.cursor is not None and self.cursor < len(page) and page[self.cursor].selectable):
            self.cursor = self._first_stop()
        if not keep_place:
            self.scroll_to(y=0, animate=False, immediate=True, force=True)
        self._rewrap()
        if not keep_place and self.has_focus:
            self.call_after_refresh(self.on_focus)

    def move(self, by: int) -> None:
        """Go to the next line that can be selected. Text on the way is scrolled through, so none is skipped."""
        step = 1 if by > 0 else -1
        start = -1 if self.cursor is None else self.cursor
        ahead = range(start + step, len(self.page) if by > 0 else -1, step)
        stops = [index for index in ahead if self.page[index].selectable][: abs(by)]
        if stops and (abs(by) > 1 or self._near(stops[-1])):
            self.select(stops[-1])
        if not stops or self.cursor != stops[-1] or len(stops) < abs(by):
            self.scroll_lines(by)

    def select(self, index: int) -> None:
        self.cursor = index
        self._wrap_until(lines=index + 1)
        self.reveal(self._starts[index], self._end(index))
        self.refresh()
        self.post_message(self.Moved())

    def return_to(self, index: int) -> None:
        if index < len(self.page) and self.page[index].selectable:
            self.select(index)

    def scroll_lines(self, by: int) -> None:
        self._wrap_until(height=self.scroll_offset.y + by + self.size.height)
        last = max(self.virtual_size.height - self.size.height, 0)
        self.scroll_to(y=max(min(self.scroll_offset.y + by, last), 0), animate=False, immediate=True, force=True)

    def _in_sight(self, index: int) -> bool:
        top = self.scroll_offset.y
        return index < len(self._starts) and top < self._end(index) and self._starts[index] < top + self.size.height

    def _near(self, index: int) -> bool:
        self._wrap_until(lines=index + 1)
        top, half = self.scroll_offset.y, self.size.height // 2
        return top - half <= self._end(index) and self._starts[index] < top + self.size.height + half

    def _first_stop(self) -> int | None:
        stops = [index for index, line in enumerate(self.page) if line.selectable]
        return next((index for index in stops if self.page[index].first), stops[0] if stops else None)

    def _end(self, index: int) -> int:
        return self._starts[index + 1] if index + 1 < len(self._starts) else len(self._wrapped)

    def _rewrap(self) -> None:
        self._wrapped, self._starts, self._width = [], [], self.room
        self._wrap_until(height=self.scroll_offset.y + self.size.height + 1)
        self.refresh()

    def _wrap_until(self, lines: int = 0, height: int = 0) -> None:
        while len(self._starts) < len(self.page) and (len(self._starts) < lines or len(self._wrapped) < height):
            self._starts.append(len(self._wrapped))
            self._wrapped += self.page[len(self._starts) - 1].draw(self.room)
        self.virtual_size = Size(0, len(self._wrapped) + len(self.page) - len(self._starts))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """The height of the whole page, for a dialog, which grows to hold its text."""
        return sum(len(line.draw(max(width - 2 * GUTTER, 1))) for line in self.page[: viewport.height])

    def on_resize(self) -> None:
        self._rewrap()
        if self.has_focus and self.cursor is not None and self.page[self.cursor].first:
            self.select(self.cursor)

    def on_focus(self) -> None:
        if self.cursor is not None and (self.page[self.cursor].first or self._near(self.cursor)):
            self.select(self.cursor)

    def on_click(self, event: events.Click) -> None:
        if at := event.get_content_offset(self):
            y = at.y + self.scroll_offset.y
            index = bisect_right(self._starts, y) - 1
            if y < len(self._wrapped) and self.page[index].selectable:
                self.select(index)
                if event.chain > 1:
                    self.post_message(self.Opened())

    def render_line(self, y: int) -> Strip:
        if self._width != self.room:
            self._rewrap()
        y += self.scroll_offset.y
        if y >= len(self._wrapped):
            self._wrap_until(height=y + 1)
        if y >= len(self._wrapped):
            return self.strip(BLANK)
        index = bisect_right(self._starts, y) - 1
        selected = self.has_focus and index == self.cursor
        mark = "" if y != self._starts[index] else ">" if selected else "›" if self.page[index].opens else ""
        return self.strip(self._wrapped[y], mark, selected=selected)
