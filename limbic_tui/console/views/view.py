"""What a tab, or anything opened from one, gives the frame: rows for the list and a page for each row."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from textual.content import Content

from limbic_tui.console.drawing.content import Part, spread, text
from limbic_tui.console.drawing.page import Line, Page

if TYPE_CHECKING:
    from limbic_tui.console.views.data import Data

T = TypeVar("T")


@dataclass(frozen=True)
class Listing(Generic[T]):
    rows: Sequence[T]
    empty: Page = ()  # shown when there is no row: the cause, and a key
    note: str = ""  # for the status line, while it has nothing else to say
    beyond: str = ""  # what the list leaves out, and the key that shows it; it stands beside the count of rows


class Entry(NamedTuple):
    """A row of a list that stands beside its detail."""

    title: Part
    facts: Part = ""  # under the title
    plot: Part = ""  # at the right of the facts

    def lines(self, width: int, height: int) -> list[Content]:
        """Draw it. One line has no room for the plot; with more than two, the title may wrap and one stays blank."""
        if height == 1:
            return [spread(self.title, text(self.facts).truncate(width // 2, ellipsis=True), width)]
        title = Line(self.title, most=max(height - 2, 1)).draw(width)
        return [*title, spread(self.facts, self.plot, width)]


class View(ABC, Generic[T]):
    """`load`, `words` and `page` run in a thread and may be slow. The rest run at each key, from the row alone."""

    title: str
    help = ""  # what it shows, in a few sentences
    stacked = False  # the list is a wide table above the detail, not a column beside it
    single = False  # it has one row, whose page fills the frame with no list beside it
    queue = False  # a row leaves the list once it is decided
    into_detail = False  # it opens with the cursor in the detail
    row_height = 1  # on a narrow screen it is always 1
    start = ""  # the key of the row to select when it opens
    keys: tuple[str, ...] = ()  # the actions that the footer offers here

    @abstractmethod
    def load(self, data: "Data") -> Listing[T]: ...

    @abstractmethod
    def key(self, row: T) -> str:
        """Names a row from one load to the next, so that the cursor can stay on it."""

    @abstractmethod
    def draw(self, row: T, width: int) -> Entry | Content:
        """An entry, or for a `stacked` view one line of its table."""

    @abstractmethod
    def words(self, row: T) -> str:
        """What the filter searches."""

    @abstractmethod
    def page(self, data: "Data", row: T) -> Page: ...

    def search(self, query: str) -> Sequence[T] | None:
        """The rows for a filter, where the view has a search of its own. It runs in a thread."""
        return None

    def sketch(self, row: T) -> Page:
        """What the row alone can show while its page is slow to come."""
        return ()

    def caption(self, row: T) -> str:
        """The title of the detail pane."""
        return self.key(row)

    def label(self, action: str, row: T) -> str:
        """The footer's word for one of `keys`, or "" to leave it out for this row."""
        return action

    def head(self, width: int) -> Content | None:
        """Column headings."""
        return None

    def about(self, row: T) -> tuple[object, ...]:
        """The records that the action keys apply to."""
        return (row,)

    def differs(self, old: T, new: T) -> bool:
        """Whether a row has changed so much that it must not be swapped while the person is reading it."""
        return False

    def open(self, row: T) -> "View[Any] | None":
        """What enter shows. With None, it moves into the detail."""
        return None


class Sheet(View[Page]):
    """A view that is one page."""

    single = into_detail = True

    def __init__(self, title: str, read: Callable[["Data"], Page]) -> None:
        self.title, self._read = title, read

    def load(self, data: "Data") -> Listing[Page]:
        return Listing([self._read(data)])

    def key(self, row: Page) -> str:
        return self.title

    def draw(self, row: Page, width: int) -> Entry:
        return Entry(self.title)

    def words(self, row: Page) -> str:
        return self.title

    def about(self, row: Page) -> tuple[object, ...]:
        return ()

    def page(self, data: "Data", row: Page) -> Page:
        return row
