"""Asks for one prompt's label, with a single key."""

from textual import events
from textual.app import ComposeResult

from limbic_tui.console import naming
from limbic_tui.console.content import BOLD, KEY, MUTED, fit, text
from limbic_tui.console.dialogs.dialog import Dialog
from limbic_tui.console.page import GAP, Line, Page, field
from limbic_tui.console.widgets.detail import Detail
from limbic_tui.model.event import LABELS, MAY_TEACH, Event


class Labelling(Dialog[tuple[str, bool] | None]):
    """Returns the label and whether it is a lesson; ("", False) for a skip. `blind` hides the present label."""

    def __init__(self, title: str, event: Event, *, blind: bool = False) -> None:
        super().__init__()
        self._title, self._event, self._blind = title, event, blind
        self._lesson = event.lesson and not blind
        self._detail = Detail(self._page())

    def compose(self) -> ComposeResult:
        offered = {"1-9": "label", "space": "lesson"} | (
            {"s": "skip", "esc": "stop"} if self._blind else {"esc": "cancel"}
        )
        with self.box(self._title):
            yield self._detail
            yield self.key_bar(offered)

    def _page(self) -> Page:
        event = self._event
        lines = [
            *([field("The agent had", event.step, most=2)] if event.step else []),
            field("You said", (event.text, BOLD), most=4),
            GAP,
        ]
        for number, name in enumerate(LABELS, 1):
            now = "now" if name == event.label and not self._blind else ""
            lead = text((f"{number}  ", KEY), fit(naming.label_name(name), 13))
            lines.append(Line((naming.LABELS[name], MUTED), lead, now, most=1))
        lesson = "a lesson: a standing sentence would have saved this, and would again"
        return [*lines, Line(lesson, ("[x] " if self._lesson else "[ ] ", KEY), most=1)]

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in ("escape", "ctrl+c", "q"):
            self.finish(None)
        elif event.key == "s" and self._blind:
            self.finish(("", False))
        elif event.key == "space":
            self._lesson = not self._lesson
            self._detail.show(self._page(), keep_place=True)
        elif name := {str(number): name for number, name in enumerate(LABELS, 1)}.get(event.key):
            self.finish((name, self._lesson and name in MAY_TEACH))
