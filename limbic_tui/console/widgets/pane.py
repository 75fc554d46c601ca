"""What the list and the detail share: a bordered pane that draws only the lines in sight, with a `>` cursor."""

from typing import ClassVar

from rich.segment import Segment
from textual.content import Content
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from limbic_tui.console.content import KEY

GUTTER = 2  # cells for the cursor, and as many at the right


class Pane(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"pane--cursor"}

    class Moved(Message):
        """The cursor is on another row."""

    class Opened(Message):
        """A row was double-clicked."""

    @property
    def room(self) -> int:
        """Cells for a line's text. The scroll bar's room is always kept, so nothing rewraps when it appears."""
        return max(self.size.width - 2 * GUTTER, 1)

    def strip(self, line: Content, mark: str = "", *, selected: bool = False) -> Strip:
        base = self.get_visual_style("pane--cursor") if selected else self.visual_style
        content = Content.assemble((mark.ljust(GUTTER), KEY) if mark else " " * GUTTER, line)
        strip = Strip([Segment(part, style.rich_style) for part, style in content.render(base, end="")])
        return strip.adjust_cell_length(self.size.width, base.rich_style)

    def reveal(self, top: int, bottom: int) -> None:
        """Scroll as little as shows the lines from `top` to before `bottom`."""
        if not self.size.height:  # not laid out yet; the resize that follows asks again
            return
        wanted = min(max(self.scroll_offset.y, bottom - self.size.height), top)
        self.scroll_to(y=wanted, animate=False, immediate=True, force=True)
