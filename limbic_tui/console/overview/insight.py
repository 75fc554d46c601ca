"""The profile, the audit and the strategies in force, as rows of the Overview."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from limbic_tui.console.drawing.content import ACCENT, BOLD, MUTED, WARN, fit, joined, sentence, text
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, heading, paragraphs
from limbic_tui.console.drawing.plots import TRACK, bar, sparkline
from limbic_tui.console.evidence.lists import Sessions
from limbic_tui.console.overview.section import Section
from limbic_tui.console.views.data import Data
from limbic_tui.decide import rule_files
from limbic_tui.insight.claims import Claim, Report, Topic
from limbic_tui.insight.reports import audit, profile
from limbic_tui.model.rule import IN_FORCE
from limbic_tui.model.text import count

BAR, SPARKLINE, NAME = 16, 12, 40  # cells
ROWS = {
    "Working style": ("Working style",),
    "Skill": ("Skill by kind of task", "Where it is reliable"),
    "History": ("History in episodes",),
    "You and the agent": ("Lately", "How you instruct", "What you ask next"),
}
SUMMARIES = {
    "Working style": "calls that explore",
    "Skill by kind of task": "{}: uncorrected",
    "Lately": "corrected lately",
    "How sessions go wrong": "commonest: {}",
}


def sections(data: Data) -> list[Section]:
    profiled = data.kept("profile", lambda: profile(data.home, data.project), data.project)
    if not profiled.enough:
        return [Section("Profile and audit", "", "too little history", [Line(profiled.note)]), *_strategies(data)]
    audited = data.kept("audit", lambda: audit(data.home, data.project), data.project)
    rows = [
        _section(name, profiled, [t for title in titles for t in profiled.topics if t.title == title])
        for name, titles in ROWS.items()
    ]
    return [*rows, _section("Audit", audited, audited.topics), *_strategies(data)]


def _section(name: str, report: Report, topics: Sequence[Topic]) -> Section:
    title, lead = next(((topic.title, claim) for topic in topics for claim in topic.claims), ("", None))
    page = partial(paragraphs, *map(_topic, topics), [aside(report.note)])
    if lead is None:
        return Section(name, "", "too little history", page)
    if name == "History":
        return Section(name, "", count(len(topics[0].claims), "episode"), page)
    return Section(
        name, lead.percent, SUMMARIES.get(title, "{}").format(lead.name), page, sparkline(lead.series, SPARKLINE, 1.0)
    )


def _topic(topic: Topic) -> Page:
    lines = [heading(topic.title), *([aside(topic.about), GAP] if topic.about else ()), *map(Line, topic.lines)]
    for claim in topic.claims:
        opens = partial(Sessions, f"{topic.title}: {claim.name}", claim.sessions) if claim.sessions else None
        lines.append(Line(partial(_plotted, claim), opens=opens))
        words = joined((claim.counted if claim.whole else "", claim.bounds.strip("()"), claim.note)).stylize_before(
            MUTED
        )
        lines.append(Line(words, lead="  ", tail=sparkline(claim.series, SPARKLINE, 1.0)))
    return lines


def _plotted(claim: Claim, width: int) -> Content:
    cells = min(BAR, width // 3)
    plot = _band(claim.share, claim.interval, cells) if claim.interval else bar(claim.share, cells)
    return text(fit(claim.name, min(width - cells - 6, NAME)), (f"{claim.percent:>5} ", BOLD), plot)


def _band(share: float, interval: tuple[float, float], width: int) -> Content:
    """A share and its interval, on an axis from none to all."""
    lowest, highest = interval
    low, point, high = (round(value * (width - 1)) for value in (lowest, share, highest))
    band = "─" * (point - low) + "●" + "─" * (high - point)
    return text(("·" * low, TRACK), (band, ACCENT), ("·" * (width - high - 1), TRACK))


def _strategies(data: Data) -> list[Section]:
    rules = [
        r for r in rule_files.all_rules(data.home) if r.kind == "strategy" and r.status in IN_FORCE and data.covers(r)
    ]
    faded = [rule for rule in rules if "limbic reject" in rule.advice]
    page = paragraphs(
        [aside("Confidence falls 5% a month unless a session confirms it. A faded one, or a twin, is better retired.")],
        *(
            [Line(sentence(rule.text), about=(rule,)), Line((rule.advice, WARN if rule in faded else MUTED))]
            for rule in sorted(rules, key=lambda rule: rule.rank)
        ),
    )
    summary = f"{len(faded)} to retire" if faded else "in force"
    return [Section("Strategies", f"{len(rules)}", summary, page)] if rules else []
