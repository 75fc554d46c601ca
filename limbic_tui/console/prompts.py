"""The prompts behind a count, each with what came before and after it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from limbic_tui.console import naming
from limbic_tui.console.content import BOLD, MUTED, Part, clock, day, joined, minute
from limbic_tui.console.data import Data
from limbic_tui.console.page import GAP, Line, Page, field, heading
from limbic_tui.console.tabs.sessions import session_at
from limbic_tui.console.timeline import event_line, why
from limbic_tui.console.view import Entry, Listing, View
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name

AROUND = 3  # events shown on each side


class Prompts(View[Event]):
    """`ids` may be a function, where finding them is slow."""

    help = "The prompts behind the count that you opened, newest first. esc goes back."
    row_height = 4
    keys = ("open", "change label", "new rule", "forget", "undo", "filter")

    def __init__(self, title: str, ids: Iterable[str] | Callable[[Data], Iterable[str]], start: str = "") -> None:
        self.title, self.start = title, start
        self._ids = ids if callable(ids) else tuple(ids)

    def load(self, data: Data) -> Listing[Event]:
        events = data.find(self._ids(data) if callable(self._ids) else self._ids)
        return Listing(events, [Line("No prompt is behind this; esc goes back.")])

    def key(self, row: Event) -> str:
        return row.id

    def words(self, row: Event) -> str:
        return f"{row.text} {naming.label_name(row.label)} {project_name(row.project)} {row.step}"

    def draw(self, row: Event, width: int) -> Entry:
        facts = (naming.label(row), (day(row.ts), MUTED), (project_name(row.project), MUTED))
        return Entry(row.text or row.step, joined(facts))

    def caption(self, row: Event) -> str:
        return f"{minute(row.ts)} · {project_name(row.project)}"

    def label(self, action: str, row: Event) -> str:
        return "session" if action == "open" else action

    def open(self, row: Event) -> View[Any]:
        return session_at(row)

    def page(self, data: Data, row: Event) -> Page:
        timeline = data.timelines().get(row.session, [])
        at = next((index for index, event in enumerate(timeline) if event.id == row.id), 0)
        chain = f"{row.surprise:.2f}, as correction {row.chain} in a row" if row.chain else ""
        facts: dict[str, Part] = {"Label": why(row), "Surprise": chain, "The agent had": row.step, "It then": row.then}
        return [
            Line((row.text or row.step, BOLD)),
            GAP,
            *(field(name, value) for name, value in facts.items() if value),
            GAP,
            heading("In its session"),
            *(
                event_line(event, (f"{clock(event.ts):6}", MUTED), partial(session_at, event), first=event.id == row.id)
                for event in timeline[max(at - AROUND, 0) : at + AROUND + 1]
            ),
        ]
