"""The status line: an error, the last message or the view's note, and beside it progress or the hooks' health."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from limbic_tui.console.drawing.content import BAD, MUTED, spread, text

MAX_LINES = 4  # an error and its remedy are wrapped, never cut, up to this


class Status(Widget):
    ALLOW_SELECT = False

    error = reactive("")
    message = reactive("")
    note = reactive("")
    working: reactive[Content] = reactive(Content())
    health: reactive[Content] = reactive(Content())

    def on_mount(self) -> None:
        for name in ("error", "message", "working"):
            self.watch(self, name, self._grow)

    def _grow(self) -> None:
        """Ask for a new layout, but only if the height changes, since that delays the screen by a frame."""
        if len(self._lines(self.size.width)) != self.size.height:
            self.refresh(layout=True)

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._lines(width))

    def _lines(self, width: int) -> list[Content]:
        right = self.working or self.health
        if not (self.error or self.message):
            return [spread((self.note, MUTED), right, width)]
        said = text((f"Error: {self.error}", BAD), ("  esc dismisses", MUTED)) if self.error else text(self.message)
        *above, last = said.wrap(max(width, 1))[:MAX_LINES] or [Content()]
        if last.cell_length + right.cell_length + 2 <= width:
            return [*above, spread(last, right, width)]
        return [*above, last, spread("", right, width)] if self.working else [*above, last]
