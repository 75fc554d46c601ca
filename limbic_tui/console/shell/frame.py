"""The list-and-detail frame that every tab uses. It loads rows and pages in threads, and paints what has arrived."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from limbic_tui.console.drawing.content import MUTED, NARROW, joined, text
from limbic_tui.console.drawing.page import Line, Page, aside
from limbic_tui.console.shell.place import Place
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.views.view import Entry, Listing
from limbic_tui.console.widgets.detail import Detail
from limbic_tui.console.widgets.pane import Pane
from limbic_tui.console.widgets.rows import Rows
from limbic_tui.console.widgets.search import Search
from limbic_tui.model.text import one_line

if TYPE_CHECKING:
    from limbic_tui.console.views.data import Data

READING: Page = (aside("Reading…"),)
LINGER = 0.08  # seconds that the last row's page may stay up, so that a quick page arrives without a flicker
LEAST_LIST, BORDERS = 4, 2  # lines
LIST_SHARE, TABLE_SHARE = 0.27, 0.34  # of the height, for a list or a table that is above its detail


class Frame(Widget):
    data: "Data"  # set after the first frame, before any place is shown

    class Changed(Message):
        """The selection, the focus or the rows have changed."""

    def __init__(self, search: Search, fail: Callable[[Exception], str]) -> None:
        """`fail` reports an error, and returns the words to show in place of what could not be read."""
        super().__init__(classes="empty")
        self._search, self._fail = search, fail
        self.rows, self.detail = Rows("list"), Detail(READING, "detail")
        self.trail: list[Place] = []  # the tab, and what has been opened from it
        self._linger: Timer | None = None
        self._paging = False
        self._page_stale = False
        self._page_of: tuple[Place, str] | None = None

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self.detail

    @property
    def place(self) -> Place:
        return self.trail[-1]

    @property
    def subjects(self) -> tuple[object, ...]:
        """The records under the cursor: those of the detail's line first, then those of the row."""
        if not self.trail:
            return ()
        line = self.detail.line if self._page_of == (self.place, self.place.key) else None
        return (*(line.about if line else ()), *(self.place.view.about(self.place.row) if self.place.rows else ()))

    def show(self, trail: list[Place]) -> None:
        self.trail = trail
        self._paint()
        self._focus()
        if self.place.stale:
            self.fetch(self.place)

    def focus_list(self) -> None:
        self.place.in_detail = False
        self.screen.set_focus(self.rows if self.place.listed else self.detail)

    def _focus(self) -> None:
        self.screen.set_focus(self.detail if self.place.in_detail or not self.place.listed else self.rows)

    def fetch(self, place: Place) -> None:
        """Bring a place up to date with its filter, and with the home if it is stale."""
        if self.is_attached and not place.busy:
            place.busy = True
            self.run_worker(self._fetch(place))

    def move(self, by: int) -> None:
        self.rows.move(by)
        self._follow()

    @contextmanager
    def deciding(self) -> Iterator[None]:
        """Moves on from the selected row at once, while its decision is still being written."""
        place, key = self.place, self.place.key
        if place.view.queue:
            place.deciding.add(key)
            place.drop(place.cursor)
            self._paint()
            self.focus_list()
        try:
            yield
        except Exception:
            place.wanted = key
            raise
        finally:
            place.decided.add(key)

    async def _fetch(self, place: Place) -> None:
        while True:
            query, decided, listing, loading = place.query, set(place.decided), place.listing, place.stale
            gentle = loading and place.gentle
            if loading or listing is None:
                place.stale = place.gentle = False
                listing = await self._load(place)
            rows, where = await in_thread(partial(place.matching, listing, query))
            if place.stale and place.listing:  # what was read is out of date, and the next load stands in for it
                place.gentle = place.gentle and (gentle or not loading)
                continue
            place.listing = listing
            place.deciding -= decided
            place.decided -= decided
            place.take(rows, where, gentle)
            if place is self.place:
                self._paint()
            if query == place.query and not place.stale:
                break
        place.busy = False

    async def _load(self, place: Place) -> Listing[Any]:
        try:
            return await in_thread(partial(place.view.load, self.data))
        except Exception as error:
            return Listing((), [Line(self._fail(error))])

    def _paint(self) -> None:
        place, was_empty = self.place, self.has_class("empty")
        self.set_class(not place.rows, "empty")
        self.set_class(place.view.single, "single")
        self._arrange()
        if was_empty != (not place.rows) and isinstance(self.screen.focused, Pane | None):
            self._focus()
        self._turn_page()

    def _arrange(self) -> None:
        place, view = self.place, self.place.view
        stacked = view.stacked or self.app.size.width < NARROW
        height = 1 if stacked else view.row_height

        def draw(row: object, width: int) -> list[Content]:
            drawn = view.draw(row, width)
            return drawn.lines(width, height) if isinstance(drawn, Entry) else [drawn]

        self.set_class(stacked, "stacked")
        self.rows.show(place.rows, draw, place.cursor, height, view.head)
        tallest = max(int(self.app.size.height * (TABLE_SHARE if view.stacked else LIST_SHARE)), LEAST_LIST)
        self.rows.styles.height = min(self.rows.lines + BORDERS, tallest) if stacked else None

    def _follow(self) -> None:
        if self.trail and self.place.cursor != self.rows.cursor:
            self.place.cursor = self.rows.cursor
            self._turn_page()
            if self.place.held:
                self.fetch(self.place)

    def _turn_page(self) -> None:
        place = self.place
        title = joined((one_line(step.view.title) for step in self.trail[-2:]), " › ")
        position = f"{place.cursor + 1:,} of {len(place.rows):,}" + (f" with “{place.query}”" if place.query else "")
        beyond = place.listing.beyond if place.listing else ""
        self.rows.border_title, self.rows.border_subtitle = title, joined(((position, MUTED), (beyond, MUTED)))
        if not place.rows:
            self._page_of, self.detail.border_title = None, title
            self.detail.show(_nothing(place))
        else:
            self._page_stale = True
            if self._linger:
                self._linger.stop()
            self._linger = self.set_timer(LINGER, self._blank)
            if not self._paging:
                self._paging = True
                self.run_worker(self._read_pages())
        self.post_message(self.Changed())

    async def _read_pages(self) -> None:
        """Load the selected row's page. One loads at a time, so a key held down skips the rows that it passes."""
        while self._page_stale and self.place.rows:
            self._page_stale, place, key = False, self.place, self.place.key
            try:
                page = await in_thread(partial(place.view.page, self.data, place.row))
            except Exception as error:
                page = [Line(self._fail(error))]
            if (place, key) == (self.place, self.place.key):
                self._caption()
                self.detail.show(page, keep_place=self._page_of == (place, key))
                if place.line is not None:
                    self.detail.return_to(place.line)
                self._page_of, place.line = (place, key), None
                self.post_message(self.Changed())
        self._paging = False

    def _blank(self) -> None:
        if self.place.rows and self._page_of != (self.place, self.place.key):
            self._page_of = None
            self._caption()
            self.detail.show([*self.place.view.sketch(self.place.row), *READING])

    def _caption(self) -> None:
        """Set the detail's title. This waits for the page, because a new title repaints the whole pane."""
        self.detail.border_title = text(one_line(self.place.view.caption(self.place.row)))

    def on_resize(self) -> None:
        if self.trail:
            self._arrange()

    def on_pane_moved(self) -> None:
        self._follow()
        self.post_message(self.Changed())

    def on_descendant_focus(self) -> None:
        if self.is_attached and self.screen.focused is not self._search:
            self._search.remove_class("typing")
        self.post_message(self.Changed())


def _nothing(place: Place) -> Page:
    if place.listing is None or place.deciding:
        return READING
    return [Line("No match; esc clears the filter.")] if place.listing.rows or place.query else place.listing.empty
