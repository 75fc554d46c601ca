"""The part of a session's page that says what would have been forecast, what happened, and where it turned."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.content import Content

from limbic_tui.console.drawing.content import BOLD, MUTED, WARN, clock, fit, text
from limbic_tui.console.drawing.page import Line, Page, aside, field, heading, paragraphs
from limbic_tui.console.drawing.plots import bar
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.view import View
from limbic_tui.model.session import Session
from limbic_tui.model.text import SHORT_ID, count

if TYPE_CHECKING:
    from limbic_tui.insight.story import Premortem, Risk

LIKELIEST = 3  # risks that are shown though they did not come true
MOST_MOMENTS = 5
BAR, RISK_WIDTH = 8, 17  # cells
OpenSessions = Callable[[str, Collection[str]], View[Any]]  # makes a list of sessions from its title and their ids


def foresight(data: Data, session: Session, open_sessions: OpenSessions) -> Page:
    from limbic_tui.insight.premortem import Stories  # it needs numpy, which the first frame should not wait for
    from limbic_tui.insight.reports import runs

    stories = data.kept("stories", lambda: Stories(runs(data.home)))
    if session.id not in stories.runs:
        return ()
    story = stories.of(session.id)
    facts = [field(name, words, most=2) for name, words in story.facts().items()]
    if story.turned:
        facts.append(field("Turned", (f"{clock(story.turned.ts)} ", MUTED), story.turned.words, most=2))
    own = [each for each in story.moments if each.kind not in ("chain", "correction")]
    moments = [Line(each.words, text((f"{clock(each.ts):6}", MUTED)), most=2) for each in own[:MOST_MOMENTS]]
    if len(own) > MOST_MOMENTS:
        moments.append(aside(f"{len(own) - MOST_MOMENTS} more: limbic replay {session.id[:SHORT_ID]}"))
    return paragraphs(
        facts, _forecast(story.predicted, open_sessions), [heading("On its own"), *moments] if own else ()
    )


def _forecast(predicted: "Premortem", open_sessions: OpenSessions) -> Page:
    if not predicted.enough:
        return [field("Forecast", (predicted.note, MUTED))]
    shown = [risk for at, risk in enumerate(predicted.risks) if at < LIKELIEST or risk.happened]
    lines = [
        Line(
            partial(_risk, risk),
            opens=partial(open_sessions, f"Earlier: {risk.mode}", risk.sessions) if risk.sessions else None,
        )
        for risk in shown
    ]
    top = heading("Forecast", (f"from {count(predicted.sessions, 'earlier session')}", MUTED))
    return [top, Line(partial(fit, (f"{'Risk':{RISK_WIDTH}}{'Chance':{BAR + 6}}{'Happened':9}From", MUTED))), *lines]


def _risk(risk: "Risk", width: int) -> Content:
    came = ("yes     ", WARN) if risk.happened else ("no      ", MUTED)
    figures = (fit(risk.mode, RISK_WIDTH), (f"{risk.percent:>4} ", BOLD), bar(risk.chance, BAR))
    return fit(text(*figures, " ", came, " ", (risk.basis, MUTED)), width)
