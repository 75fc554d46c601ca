"""The part of a card that quotes the person: what they said, and what they said against it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from limbic_tui.console.drawing.content import BOLD, DAY_WIDTH, MUTED, WARN, day, fit, joined, marked
from limbic_tui.console.drawing.page import Line, Page, aside, heading
from limbic_tui.console.evidence.lists import Prompts, Sessions
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.view import View
from limbic_tui.measure.quotes import telling
from limbic_tui.model.course import SUFFIX
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.model.text import count

QUOTES = 3  # with the sentence and a quote against it, they fit a 24-line screen
QUOTES_AGAINST = 2


def evidence(rule: Rule, start: str = "") -> View[Any]:
    if sessions := [id.removesuffix(SUFFIX) for id in rule.evidence_ids if id.endswith(SUFFIX)]:
        return Sessions("Evidence", sessions)
    return Prompts("Evidence", rule.evidence_ids, start, rule.text)


def said(data: Data, rule: Rule) -> Page:
    if not rule.evidence:
        return [aside("You wrote this rule yourself.")] if rule.origin == "person" else ()
    known = data.events()
    sessions = {known[id].session for id in rule.evidence_ids if id in known}
    times = count(len(rule.evidence), "time") + (f" in {count(len(sessions), 'session')}" if sessions else "")
    times = f"in {count(len(rule.evidence), 'session')}" if rule.evidence[0].event.endswith(SUFFIX) else times
    rest = "enter lists all" if len(rule.evidence) > QUOTES else ""
    opens = partial(evidence, rule)
    top = heading("You said it" if rule.is_repeat else "Seen", joined((times, (rest, MUTED))), opens=opens)
    return [top, *_quotes(data, rule, rule.evidence, QUOTES, opens), *_against(data, rule)]


def _against(data: Data, rule: Rule) -> Page:
    if not rule.opposed:
        return ()
    opens = partial(Prompts, "The opposite", [quote.event for quote in rule.opposed], sentence=rule.text)
    top = Line(count(len(rule.opposed), "time"), ("AND THE OPPOSITE  ", f"{BOLD} {WARN}"), opens=opens)
    return [top, *_quotes(data, rule, rule.opposed, QUOTES_AGAINST, opens)]


def _quotes(data: Data, rule: Rule, quotes: Sequence[Quote], most: int, opens: Callable[[str], View[Any]]) -> Page:
    known = data.events()
    worded = [replace(q, text=known[q.event].text) if not q.text and q.event in known else q for q in quotes]
    lines = []
    for each in telling(rule.text, worded, most):
        id = each.quote.event
        lines.append(
            Line(
                marked(each.text, each.marks),
                fit((day(each.quote.day), MUTED), DAY_WIDTH),
                most=1 if rule.opposed else 2,
                opens=partial(opens, id) if id in known or id.endswith(SUFFIX) else None,
                about=(known[id],) if id in known else (),
            )
        )
    return lines
