"""Efficacy: each rule in force, with the sessions that got it beside those that went without."""

from typing import Any, NamedTuple

from textual.content import Content

from limbic_tui.console.drawing.content import BOLD, MUTED, NARROW, WARN, Part, fit, sentence, text
from limbic_tui.console.drawing.page import Line, Page, aside, paragraphs, warning
from limbic_tui.console.drawing.plots import axis
from limbic_tui.console.evidence.lists import Sessions
from limbic_tui.console.rule_pages import verdict_page
from limbic_tui.console.rule_pages.card import NO_ROOM, stops
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import offer, state
from limbic_tui.console.views.view import Listing, View
from limbic_tui.decide import rule_files
from limbic_tui.measure.efficacy import efficacy, record_of
from limbic_tui.measure.results import Arm, Pooled, RuleEfficacy
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import count
from limbic_tui.upkeep.status import Status, status

COUNT, PICTURE, VERDICT = 9, 23, 13  # cells for each column
WIDE = NARROW - 6  # the list's width on a screen that is not narrow
OVER_BUDGET = "over budget"
POOLED = (
    "A session counts once for each rule that it was due, and rules are held out in different shares. "
    "So go by the effect, which allows for both, and not by the two rates."
)


class Row(NamedTuple):
    found: RuleEfficacy | Pooled
    rule: Rule | None = None
    trouble: str = ""  # why it does not reach the agent


class Efficacy(View[Row]):
    title = "Sessions with the mistake"
    help = (
        "Each rule is held out of some sessions at random, and the mistake is counted in both groups. GRADUATE: it "
        "helps. REVISE: it harms, or does nothing worth its tokens. CHECK: the data cannot be trusted."
    )
    stacked = True
    keys = ("graduate", "retest", "stop testing", "edit", "level", "reject", "test offline", "open", "undo", "filter")

    def load(self, data: Data) -> Listing[Row]:
        measured, rules = efficacy(data.home, data.project), {rule.id: rule for rule in rule_files.all_rules(data.home)}
        if not measured.rules:
            empty = state(
                "Nothing to measure until a rule is accepted.",
                offer("Inbox", "review the proposals"),
                offer("new rule", "write a rule of your own"),
            )
            return Listing((), empty)
        now = status(data.home)
        rows = [Row(found, rule, _trouble(rule, now)) for found in measured.rules if (rule := rules.get(found.id))]
        note = measured.pooled.summary if measured.pooled.sessions else ""
        if measured.retest:
            note = f"The model has changed: T retests {count(len(measured.retest), 'rule')}, one by one."
        return Listing([*rows, Row(measured.pooled)] if len(rows) > 1 and measured.pooled.sessions else rows, note=note)

    def key(self, row: Row) -> str:
        return row.rule.id if row.rule else "(all)"

    def words(self, row: Row) -> str:
        return f"{row.rule.text if row.rule else 'all rules together'} {row.found.standing} {row.trouble}"

    def head(self, width: int) -> Content:
        return _columns(width, "rule", "given", "held out", axis("fewer", "more", PICTURE), "verdict")

    def draw(self, row: Row, width: int) -> Content:
        found, name = row.found, row.rule.text if row.rule else ("All rules together", "italic")
        verdict: Part = (found.verdict.upper(), f"{BOLD} {verdict_page.STYLES[found.verdict]}")
        if row.rule and row.rule.status == "graduated":
            verdict = ("graduated", MUTED)
        elif found.verdict == "keep":
            verdict = (row.trouble, WARN) if row.trouble else found.standing
        return _columns(width, name, _share(found.given), _share(found.held), _picture(found), verdict)

    def caption(self, row: Row) -> str:
        return f"{row.rule.id} · {row.rule.level}" if row.rule else "All rules together"

    def about(self, row: Row) -> tuple[object, ...]:
        return (row.rule,) if row.rule else ()

    def label(self, action: str, row: Row) -> str:
        if action == "open" and not (row.found.given.sessions or row.found.held.sessions):
            return "detail"
        offered = row.found.actions if isinstance(row.found, RuleEfficacy) else ()
        step = {"graduate": "graduate", "retest": "retest", "stop testing": "stop", "level": "raise"}.get(action)
        return "" if step and step not in offered else {"reject": "retire", "open": "sessions"}.get(action, action)

    def differs(self, old: Row, new: Row) -> bool:
        return bool(old.rule and new.rule and old.rule.revision != new.rule.revision)

    def open(self, row: Row) -> View[Any] | None:
        marks: dict[str, str] = {}
        for name, arm in (("given", row.found.given), ("held out", row.found.held)):
            marks |= dict.fromkeys(arm.session_ids, name) | dict.fromkeys(arm.missed_ids, f"{name}, missed")
        return Sessions("Its sessions", list(marks), marks) if marks else None

    def page(self, data: Data, row: Row) -> Page:
        found = row.found
        summary = Line((found.summary, verdict_page.STYLES[found.verdict]))
        if isinstance(found, Pooled) or row.rule is None:
            counted = aside(POOLED)
            return paragraphs([summary, counted], verdict_page.comparison(found))
        left_out = [warning(NO_ROOM)] if row.trouble == OVER_BUDGET else []
        return paragraphs(
            [Line(sentence(found.text)), summary, *left_out, *verdict_page.flags(found)],
            verdict_page.comparison(found),
            verdict_page.next_step(found),
            verdict_page.particulars(found, record_of(data.home, row.rule, found)),
            stops(data, row.rule),
        )


def _trouble(rule: Rule, now: Status) -> str:
    if rule.status != "accepted":
        return ""
    if rule.id in now.over_budget:
        return OVER_BUDGET
    return "" if any(health.alive for health in now.hooks) else "not delivered"


def _share(arm: Arm) -> str:
    return f"{arm.missed:,}/{arm.sessions:,}" if arm.sessions else "–"


def _picture(found: RuleEfficacy | Pooled) -> Part:
    to_go = found.sessions_to_go if isinstance(found, RuleEfficacy) else None
    if found.interval.estimate is None or (to_go and found.interval.high is None):
        return (f"about {to_go:,} to go".center(PICTURE) if to_go else "", MUTED)
    return verdict_page.picture(found.interval, found.verdict, PICTURE)


def _columns(width: int, name: Part, given: Part, held: Part, picture: Part, verdict: Part) -> Content:
    plot = text("   ", fit(picture, PICTURE)) if width >= WIDE else text()
    rest = text(fit(given, COUNT, right=True), fit(held, COUNT + 1, right=True), plot, "  ", fit(verdict, VERDICT))
    return text(fit(name, width - rest.cell_length), rest)
