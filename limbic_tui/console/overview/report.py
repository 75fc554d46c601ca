"""The audit and the profile: their findings, and the tables that open from them."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from limbic_tui.console.actions import key_of
from limbic_tui.console.drawing.content import BOLD, MUTED, fit, joined, keys, text
from limbic_tui.console.drawing.page import Line, Page, aside, heading, paragraphs, warning
from limbic_tui.console.drawing.plots import bar, sparkline
from limbic_tui.console.evidence.lists import Sessions
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.view import Sheet
from limbic_tui.insight.claims import Claim, Finding, Report, Topic
from limbic_tui.insight.reports import audit, profile

BAR, SPARKLINE, NAME = 12, 12, 32  # cells
TAB_OF_COMMAND = {"limbic rules": "Inbox", "limbic events --lessons": "Chains", "limbic efficacy": "Efficacy"}
PARTIAL = "Partial: a replay has not finished, so this covers only part of your history."


def audit_of(data: Data) -> Report:
    return data.kept("audit", lambda: audit(data.home, data.project), data.project, data.signature())


def profile_of(data: Data) -> Report:
    return data.kept("profile", lambda: profile(data.home, data.project), data.project, data.signature())


def audit_sheet() -> Sheet:
    return Sheet("Audit", partial(_findings, audit_of))


def profile_sheet() -> Sheet:
    return Sheet("Profile", partial(_findings, profile_of))


def _findings(read: Callable[[Data], Report], data: Data) -> Page:
    report = read(data)
    if not report.enough:
        return [Line(report.note)]
    tables = Line("The tables", opens=partial(Sheet, f"{report.title}: the tables", partial(_tables, read)))
    found = [line for finding in report.findings for line in _finding(finding)] or [Line("Nothing stands out.")]
    return paragraphs([aside(report.note), *([warning(PARTIAL)] if report.partial else [])], found, [tables])


def _finding(finding: Finding) -> Page:
    opens = partial(Sessions, "Its sessions", finding.sessions) if finding.sessions else None
    return [Line((finding.text, BOLD), opens=opens, about=(finding,)), Line(_action(finding), "  ")]


def _action(finding: Finding) -> Content:
    """The key that does what the finding's command does, where there is one."""
    if finding.rule:
        return keys([(key_of("new rule"), f"drafts a rule to try: “{finding.rule}”")])
    if finding.command.startswith("limbic replay"):
        return keys([(key_of("open"), "lists these sessions")])
    tab = TAB_OF_COMMAND.get(finding.command)
    return keys([(f"Tab {key_of(tab)}" if tab else finding.command, finding.does)])


def _tables(read: Callable[[Data], Report], data: Data) -> Page:
    return paragraphs(*map(_topic, read(data).tables))


def _topic(topic: Topic) -> Page:
    lines = [heading(topic.title), *([aside(topic.about)] if topic.about else ()), *map(Line, topic.lines)]
    for claim in topic.claims:
        opens = partial(Sessions, f"{topic.title}: {claim.name}", claim.sessions) if claim.sessions else None
        lines.append(Line(partial(_plotted, claim), opens=opens))
        if words := joined((claim.bounds.strip("()"), claim.note)):
            lines.append(Line(words.stylize_before(MUTED), lead="  ", tail=sparkline(claim.series, SPARKLINE, 1.0)))
    return lines


def _plotted(claim: Claim, width: int) -> Content:
    figures = ((f"{claim.percent:>5} ", BOLD), bar(claim.share, BAR), (f"  {claim.counted}", MUTED))
    return fit(text(fit(claim.name, min(width // 3, NAME)), *figures) if claim.whole else claim.name, width)
