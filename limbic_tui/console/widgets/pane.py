"""What the list and the detail share: a bordered pane that draws only the lines in sight, with a `>` cursor."""

from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from limbic_tui.console.drawing.content import KEY

GUTTER = 2  # cells for the cursor, and as many at the right
BLANK = Content()
MOST_STRIPS = 500


class _Look(NamedTuple):
    width: int
    plain: Style
    cursor: Style
    theme: str


class Pane(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"pane--cursor"}

    class Moved(Message):
        """The cursor is on another row."""

    class Opened(Message):
        """A row was double-clicked."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._look: _Look | None = None  # while it is being painted
        self._strips: dict[tuple[int, str, bool], tuple[Content, Strip]] = {}
        self._strips_look: _Look | None = None

    @property
    def room(self) -> int:
        """Cells for a line's text. The scroll bar's room is always kept, so nothing rewraps when it appears."""
        return max((self._look.width if self._look else self.size.width) - 2 * GUTTER, 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paint, asking once for the size and styles, which Textual works out anew each time."""
        self._look = self._present_look()
        try:
            return super().render_lines(crop)
        finally:
            self._look = None

    def strip(self, line: Content, mark: str = "", *, selected: bool = False) -> Strip:
        """A line, ready to paint. It is cached by `id`, since `Content` compares without its styles."""
        look, key = self._look or self._present_look(), (id(line), mark, selected)
        if look != self._strips_look or len(self._strips) > MOST_STRIPS:
            self._strips, self._strips_look = {}, look
        if key not in self._strips:
            base = look.cursor if selected else look.plain
            content = Content.assemble((mark.ljust(GUTTER), KEY) if mark else " " * GUTTER, line)
            strip = Strip([Segment(part, style.rich_style) for part, style in content.render(base, end="")])
            self._strips[key] = line, strip.adjust_cell_length(look.width, base.rich_style)
        _, strip = self._strips[key]  # the line is kept beside it so that its id is not used again
        return strip

    def _present_look(self) -> _Look:
        return _Look(self.size.width, self.visual_style, self.get_visual_style("pane--cursor"), self.app.theme)

    def reveal(self, top: int, bottom: int) -> None:
        """Scroll as little as shows the lines from `top` to before `bottom`."""
        if not self.size.height:  # not laid out yet; the resize that follows asks again
            return
        wanted = min(max(self.scroll_offset.y, bottom - self.size.height), top)
        self.scroll_to(y=wanted, animate=False, immediate=True, force=True)
