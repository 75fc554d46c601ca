"""The page of one session: its facts, its rules, its forecast and its timeline."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import BOLD, MUTED, WARN, clock, day, joined, text
from limbic_tui.console.drawing.page import Line, Page, field, heading, paragraphs
from limbic_tui.console.evidence.foresight import OpenSessions, foresight
from limbic_tui.console.evidence.timeline import event_line
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.view import View
from limbic_tui.decide import rule_files
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.session import Session
from limbic_tui.model.text import count

ARMS = {"given": "Given", "held": "Held out", "neither": "In a fork"}
STOPS = {"deny": "denied", "ask": "asked you about", "back": "sent the agent back from", "pause": "paused"}
OpenPrompt = Callable[[Event], View[Any]]


class Row(NamedTuple):
    session: Session
    events: Sequence[Event]

    @property
    def opening(self) -> str:
        return next((event.text for event in self.events if event.typed), "(no typed prompt)")


def session_page(data: Data, row: Row, open_sessions: OpenSessions, open_prompt: OpenPrompt, at: str) -> Page:
    """The cursor starts on the event whose id is `at`."""
    return paragraphs(
        _facts(data, row),
        _rules(data, row.session, open_sessions),
        foresight(data, row.session, open_sessions),
        _timeline(row, open_prompt, at),
    )


def _timeline(row: Row, open_prompt: OpenPrompt, at: str) -> Page:
    lines = [heading("Timeline", (count(row.session.prompts, "prompt"), MUTED))]
    for before, event in zip([None, *row.events], row.events, strict=False):
        shown = before and before.step == event.step and not before.text  # as an interrupt or a denial
        if event.step and event.text and (event.chain or event.lesson) and not shown:
            lines.append(Line((event.step, MUTED), lead=text(" " * 9, (f"{'agent':12}", MUTED)), most=1))
        when = (f"{clock(event.ts):6}", MUTED)
        lines.append(event_line(event, when, partial(open_prompt, event), first=event.id == at))
    return lines


def _facts(data: Data, row: Row) -> Page:
    session, score = row.session, data.scores().get(row.session.id)
    work = (count(session.steps, "step"), count(session.edits, "edit"), count(session.failures, "failure"))
    lines = [
        Line(joined(((session.agent, BOLD), session.model, session.branch, "a fork" if session.parent else ""))),
        field("Work", joined(work)),
    ]
    if score:
        usual = "" if score.baseline is None else f" ({score.baseline:.2f})"
        lines.append(field("Surprise", f"{score.score:.2f}, ", naming.session_surprise(score), (usual, MUTED)))
    return lines


def _rules(data: Data, session: Session, open_sessions: OpenSessions) -> Page:
    rules = {rule.id: rule for rule in rule_files.all_rules(data.home)}
    due = data.by_session(Exposure).get(session.id, ())
    lines = [
        field(name if not number else "", rules[each.rule].text if each.rule in rules else each.rule, most=1)
        for arm, name in ARMS.items()
        for number, each in enumerate(each for each in due if each.arm == arm)
    ]
    lines += [stop_line(stop, stop.rule, open_sessions) for stop in data.by_session(Stop).get(session.id, ())]
    return lines or [field("Rules", ("none was due", MUTED))]


def stop_line(stop: Stop, more: str, open_sessions: OpenSessions) -> Line:
    """A step that the hook stopped. `w` on it marks the stop as wrong."""
    what = f"{STOPS[stop.action]} {stop.tool or 'its last turn'}{' in a subagent' if stop.subagent else ''}"
    return Line(
        joined((what, ("wrong stop" if stop.wrong else "", WARN), (more, MUTED))),
        lead=text((f"{day(stop.ts)} {clock(stop.ts)}  ", MUTED)),
        opens=partial(open_sessions, "Its session", [stop.session]),
        about=(stop,),
    )
