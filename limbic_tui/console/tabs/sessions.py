"""Sessions: each past session beside its timeline. It reads only the ledger, so the transcript may be gone."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from limbic_tui.console import naming
from limbic_tui.console.content import BOLD, MUTED, WARN, clock, day, joined, minute, text
from limbic_tui.console.data import Data
from limbic_tui.console.empty import no_history
from limbic_tui.console.foresight import foresight
from limbic_tui.console.page import Line, Page, field, heading, paragraphs
from limbic_tui.console.plots import sparkline
from limbic_tui.console.timeline import event_line
from limbic_tui.console.view import Entry, Listing, View
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Attempt, Exposure
from limbic_tui.model.project import project_name
from limbic_tui.model.session import Session
from limbic_tui.model.text import count

SPARKLINE = 12
FIRST = ("missed", "stopped", "broke it")  # sessions with such a mark are listed first
ARMS = {"given": "Given", "held": "Held out", "neither": "In a fork"}
STOPS = {"deny": "denied", "ask": "asked you about", "back": "sent the agent back from", "pause": "paused"}


class Row(NamedTuple):
    session: Session
    events: Sequence[Event]

    @property
    def opening(self) -> str:
        return next((event.text for event in self.events if event.typed), "(no typed prompt)")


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
        return paragraphs(
            _facts(data, row), _rules(data, row.session), foresight(data, row.session), self._timeline(row)
        )

    def _timeline(self, row: Row) -> Page:
        lines = [heading("Timeline", (count(row.session.prompts, "prompt"), MUTED))]
        for before, event in zip([None, *row.events], row.events, strict=False):
            shown = before and before.step == event.step and not before.text  # as an interrupt or a denial
            if event.step and event.text and (event.chain or event.lesson) and not shown:
                lines.append(Line((event.step, MUTED), lead=text(" " * 9, (f"{'agent':12}", MUTED)), most=1))
            when = (f"{clock(event.ts):6}", MUTED)
            lines.append(event_line(event, when, partial(_prompt, event), first=event.id == self._at))
        return lines


def session_at(event: Event) -> View[Any]:
    return Sessions("Its session", [event.session], at=event.id)


def _prompt(event: Event) -> View[Any]:
    from limbic_tui.console.prompts import Prompts  # each of the two views opens onto the other

    return Prompts("The prompt", [event.id])


def _facts(data: Data, row: Row) -> Page:
    session, score = row.session, data.scores().get(row.session.id)
    work = (count(session.steps, "step"), count(session.edits, "edit"), count(session.failures, "failure"))
    lines = [
        Line(joined(((session.agent, BOLD), session.model, session.branch, "a fork" * bool(session.parent)))),
        field("Work", joined(work)),
    ]
    if score:
        usual = "" if score.baseline is None else f" ({score.baseline:.2f})"
        lines.append(field("Surprise", f"{score.score:.2f}, ", naming.session_surprise(score), (usual, MUTED)))
    return lines


def _rules(data: Data, session: Session) -> Page:
    rules = {rule.id: rule for rule in data.home.rules.all()}
    due = data.by_session(Exposure).get(session.id, ())
    lines = [
        field(name if not number else "", rules[each.rule].text if each.rule in rules else each.rule, most=1)
        for arm, name in ARMS.items()
        for number, each in enumerate(each for each in due if each.arm == arm)
    ]
    lines += [stop_line(attempt, attempt.rule) for attempt in data.by_session(Attempt).get(session.id, ())]
    return lines or [field("Rules", ("none was due", MUTED))]


def stop_line(attempt: Attempt, more: str = "") -> Line:
    """A step that the hook stopped. `w` on it marks the stop as wrong."""
    what = f"{STOPS[attempt.action]} {attempt.tool or 'its last turn'}{' in a subagent' * bool(attempt.subagent)}"
    return Line(
        joined((what, ("wrong stop" * attempt.wrong, WARN), (more, MUTED))),
        lead=text((f"{day(attempt.ts)} {clock(attempt.ts)}  ", MUTED)),
        opens=lambda: Sessions("Its session", [attempt.session]),
        about=(attempt,),
    )
