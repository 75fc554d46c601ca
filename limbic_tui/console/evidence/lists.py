"""The lists of sessions and of prompts, each of which opens onto the other. Neither needs a transcript."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import MUTED, WARN, day, joined, marked, minute
from limbic_tui.console.drawing.page import Line, Page
from limbic_tui.console.drawing.plots import sparkline
from limbic_tui.console.evidence.prompt_page import prompt_page
from limbic_tui.console.evidence.session_page import Row, session_page
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import no_history
from limbic_tui.console.views.view import Entry, Listing, View
from limbic_tui.measure.quotes import passage
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import Quote

SPARKLINE = 12  # cells
FIRST = ("missed", "stopped", "broke it")  # sessions with such a mark are listed first


class Sessions(View[Row]):
    """Every session, or those of `ids`. `marks` gives some a word, such as "missed"; `at` is an event to select."""

    help = "The small plot is each prompt's surprise. enter moves into the timeline, and j and k step through it."
    row_height = 3
    keys = ("open", "forget", "filter", "project")

    def __init__(
        self,
        title: str = "Sessions",
        ids: Collection[str] | None = None,
        marks: Mapping[str, str] | None = None,
        at: str = "",
    ) -> None:
        self.title, self._ids, self._marks, self._at = title, ids, marks or {}, at
        self.into_detail = bool(at)

    def load(self, data: Data) -> Listing[Row]:
        known, timelines = data.sessions(), data.timelines()
        if self._ids is None:
            chosen = [s for s in known.values() if data.project in (None, s.project) and s.prompts and not s.headless]
        else:
            chosen = [known[id] for id in set(self._ids) if id in known]
        rows = [Row(session, timelines.get(session.id, ())) for session in chosen]
        rows.sort(key=lambda row: (self._marks.get(row.session.id, "").endswith(FIRST), row.session.ts), reverse=True)
        note = "enter steps through a session; / searches every prompt."
        if rows:
            return Listing(rows, note=note)
        return Listing((), no_history(data) if self._ids is None else [Line("No such session is in the ledger.")])

    def key(self, row: Row) -> str:
        return row.session.id

    def words(self, row: Row) -> str:
        session = row.session
        facts = (session.id, minute(session.ts), project_name(session.project), session.branch, session.model)
        return " ".join((*facts, self._marks.get(session.id, ""), *(event.text for event in row.events)))

    def draw(self, row: Row, width: int) -> Entry:
        session, mark = row.session, self._marks.get(row.session.id, "")
        facts = joined(((mark, WARN), (day(session.ts), MUTED), (project_name(session.project), MUTED)))
        plot = sparkline([event.surprise for event in row.events if event.typed], SPARKLINE, 1.0, WARN)
        return Entry(row.opening, facts, plot=plot)

    def caption(self, row: Row) -> str:
        return f"{minute(row.session.ts)} · {project_name(row.session.project)}"

    def about(self, row: Row) -> tuple[object, ...]:
        return (row.session,)

    def label(self, action: str, row: Row) -> str:
        return "step through" if action == "open" else action

    def page(self, data: Data, row: Row) -> Page:
        return session_page(data, row, Sessions, _prompt, self._at)


class Prompts(View[Event]):
    """The prompts of `ids`, which may be a function where finding them is slow.

    Given the `sentence` of a rule, each row begins where the prompt gives that instruction.
    """

    help = "The prompts behind the count that you opened, newest first. esc goes back."
    row_height = 4
    keys = ("open", "change label", "new rule", "forget", "undo", "filter")

    def __init__(
        self, title: str, ids: Iterable[str] | Callable[[Data], Iterable[str]], start: str = "", sentence: str = ""
    ) -> None:
        self.title, self.start, self._sentence = title, start, sentence
        self._ids = ids if callable(ids) else tuple(ids)

    def load(self, data: Data) -> Listing[Event]:
        events = data.find(self._ids(data) if callable(self._ids) else self._ids)
        return Listing(events, [Line("No prompt is behind this; esc goes back.")])

    def key(self, row: Event) -> str:
        return row.id

    def words(self, row: Event) -> str:
        return f"{row.text} {row.label} {project_name(row.project)} {row.step}"

    def draw(self, row: Event, width: int) -> Entry:
        if self._sentence and row.text:
            found = passage(self._sentence, Quote(row.id, text=row.text))
            return Entry(marked(found.text, found.marks), (day(row.ts), MUTED))
        facts = (naming.label(row), (day(row.ts), MUTED), (project_name(row.project), MUTED))
        return Entry(row.text or row.step, joined(facts))

    def caption(self, row: Event) -> str:
        return f"{minute(row.ts)} · {project_name(row.project)}"

    def label(self, action: str, row: Event) -> str:
        return "session" if action == "open" else action

    def open(self, row: Event) -> View[Any]:
        return session_at(row)

    def page(self, data: Data, row: Event) -> Page:
        return prompt_page(data, row, session_at)


def session_at(event: Event) -> View[Any]:
    return Sessions("Its session", [event.session], at=event.id)


def _prompt(event: Event) -> View[Any]:
    return Prompts("The prompt", [event.id])
