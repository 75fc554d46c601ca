"""The page of one session: its facts, its rules and its timeline."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import BOLD, MUTED, WARN, clock, day, joined, text
from limbic_tui.console.drawing.page import Line, Page, aside, field, heading, paragraphs
from limbic_tui.console.evidence.timeline import event_line
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.view import View
from limbic_tui.decide import rule_files
from limbic_tui.insight.reports import runs
from limbic_tui.insight.story import Story, story
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.session import Session
from limbic_tui.model.text import SHORT_SESSION_ID, count

ARMS = {"given": "Given", "held": "Held out", "neither": "In a fork"}
STOPS = {"deny": "denied", "ask": "asked you about", "back": "sent the agent back from", "pause": "paused"}
MOST_MOMENTS = 5
OpenSessions = Callable[[str, Collection[str]], View[Any]]  # makes a list of sessions from its title and their ids
OpenPrompt = Callable[[Event], View[Any]]


class Row(NamedTuple):
    session: Session
    events: Sequence[Event]

    @property
    def opening(self) -> str:
        return next((event.text for event in self.events if event.typed), "(no typed prompt)")


def session_page(data: Data, row: Row, open_sessions: OpenSessions, open_prompt: OpenPrompt, at: str) -> Page:
    """The cursor starts on the event whose id is `at`."""
    run = data.kept("runs", lambda: {run.id: run for run in runs(data.home)}).get(row.session.id)
    told = story(run) if run else None
    return paragraphs(
        [*_facts(data, row.session, told), *_rules(data, row.session, open_sessions)],
        _timeline(row, open_prompt, at),
        _on_its_own(told) if told else (),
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


def _facts(data: Data, session: Session, told: Story | None) -> Page:
    facts = told.facts() if told else {"Work": count(session.steps, "step")}
    if told and told.turned:
        facts["Turned"] = f"{clock(told.turned.ts)} {told.turned.words}"
    fork, surprise = "a fork" if session.parent else "", naming.session_surprise(data.scores().get(session.id))
    return [
        Line(joined(((session.agent, BOLD), session.model, session.branch, fork, surprise))),
        *(field(name, words, most=1) for name, words in facts.items()),
    ]


def _on_its_own(told: Story) -> Page:
    """The agent's setbacks and fixes, which the timeline of prompts does not show."""
    own = [each for each in told.moments if each.kind not in ("chain", "correction")]
    lines = [Line(each.words, text((f"{clock(each.ts):6}", MUTED)), most=2) for each in own[:MOST_MOMENTS]]
    if len(own) > MOST_MOMENTS:
        lines.append(aside(f"{len(own) - MOST_MOMENTS} more: limbic replay {told.session[:SHORT_SESSION_ID]}"))
    return [heading("The agent on its own"), *lines] if own else ()


def _rules(data: Data, session: Session, open_sessions: OpenSessions) -> Page:
    rules = {rule.id: rule for rule in rule_files.all_rules(data.home)}
    due = data.by_session(Exposure).get(session.id, ())
    lines = [
        field(name if not number else "", rules[each.rule].text if each.rule in rules else each.rule, most=1)
        for arm, name in ARMS.items()
        for number, each in enumerate(each for each in due if each.arm == arm)
    ]
    return lines + [stop_line(stop, stop.rule, open_sessions) for stop in data.by_session(Stop).get(session.id, ())]


def stop_line(stop: Stop, more: str, open_sessions: OpenSessions) -> Line:
    """A step that the hook stopped. `w` on it marks the stop as wrong."""
    what = f"{STOPS[stop.action]} {stop.tool or 'its last turn'}{' in a subagent' if stop.subagent else ''}"
    return Line(
        joined((what, ("wrong stop" if stop.wrong else "", WARN), (more, MUTED))),
        lead=text((f"{day(stop.ts)} {clock(stop.ts)}  ", MUTED)),
        opens=partial(open_sessions, "Its session", [stop.session]),
        about=(stop,),
    )
