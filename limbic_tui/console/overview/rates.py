"""The history's rates, month by month, and where the corrections fall."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from textual.content import Content

from limbic_tui.console.card import warning
from limbic_tui.console.content import BOLD, MUTED, fit, joined, percent, text
from limbic_tui.console.data import Data
from limbic_tui.console.overview.section import Section
from limbic_tui.console.page import GAP, Line, Page, aside, field, heading, paragraphs
from limbic_tui.console.plots import bar, sparkline
from limbic_tui.console.prompts import Prompts
from limbic_tui.model.text import count
from limbic_tui.service.stats import Figures, Measure, Stats, behind, stats

FEW = 10  # with fewer in a month, its rate is mostly chance, and is drawn dimly
SPARKLINE = 12
BAR = 36
LABELLERS = {"local": "the local model", "oracle": "a large model", "person": "you"}


class Rate(NamedTuple):
    name: str
    part: Measure
    whole: str
    noun: str
    means: str

    def of(self, figures: Figures) -> tuple[int, int]:
        return getattr(figures, self.part), getattr(figures, self.whole)


RATES = (
    Rate(
        "Repeat rate", "repeats", "lessons", "lesson",
        "The share of your lessons that you had already given, in another session, in the 60 days before. "
        "Rules that work bring it down.",
    ),
    Rate(
        "Correction rate", "corrective", "prompts", "prompt",
        "The share of your prompts that correct the agent, report its work broken, or push back on it.",
    ),
    Rate(
        "Clean accepts", "clean_accepts", "accepts", "approval",
        "The share of your approvals that came with no correction since the one before.",
    ),
)  # fmt: skip


def figures(data: Data) -> Stats:
    return data.kept("stats", lambda: stats(data.home, data.project), data.project, data.home.rules.all())


def sections(data: Data) -> list[Section]:
    found = figures(data)
    if not found.prompts:
        return []
    return [*(_rate(rate, found) for rate in RATES), _trouble(found), _tokens(found)]


def bars(rows: list[tuple[str, float, str, Callable[[], Prompts] | None]], dim: frozenset[str] = frozenset()) -> Page:
    """A bar for each (name, value, words, what it opens), against the highest."""
    top = max((value for _, value, _, _ in rows), default=0) or 1
    names, words = (max((len(row[column]) for row in rows), default=0) for column in (0, 2))

    def draw(value: float, said: str, faint: bool, width: int) -> Content:
        plot = bar(value / top, max(min(width - words - 2, BAR), 0), *([MUTED] if faint else []))
        return text(fit(said, words), "  ", plot)

    return [
        Line(partial(draw, value, said, name in dim), fit((name, MUTED), names + 2), opens=opens)
        for name, value, said, opens in rows
    ]


def month_name(month: str) -> str:
    try:
        return date.fromisoformat(f"{month}-01").strftime("%b %Y")
    except ValueError:
        return "undated"


def _rate(rate: Rate, found: Stats) -> Section:
    part, whole = rate.of(found)
    months = [(month.month, *rate.of(month)) for month in found.months if rate.of(month)[1]]
    digits = len(f"{max((n for _, _, n in months), default=0):,}")

    def prompts(month: str | None) -> Callable[[], Prompts]:
        title = f"{rate.name}, {month_name(month)}" if month else rate.name
        return partial(Prompts, title, lambda data: behind(data.home, rate.part, month, data.project))

    rows = [
        (
            month_name(month),
            k / n,
            f"{percent(k, n):>4}  {k:>{digits},} of {n:<{digits},}",
            prompts(month) if k else None,
        )
        for month, k, n in months
    ]
    few = frozenset(month_name(month) for month, _, n in months if n < FEW)
    counted = f"{part:,} of {count(whole, rate.noun)}"
    page = paragraphs(
        [warning("Partial: a replay has not finished, so these cover only part of your history.")] * found.partial,
        [
            Line(text((percent(part, whole), BOLD), f"  {counted}"), opens=prompts(None) if part else None),
            aside(rate.means),
        ],
        [heading("By month"), *bars(rows, few)] if rows else (),
        [aside(f"A dim bar rests on fewer than {count(FEW, rate.noun)}.")] * bool(few),
        [field("Labelled by", joined(f"{LABELLERS.get(who, who)}, {n:,}" for who, n in found.labellers.items() if n))],
    )
    return Section(
        rate.name, percent(part, whole), counted, page, sparkline([k / n for _, k, n in months][-SPARKLINE:], SPARKLINE)
    )


def _trouble(found: Stats) -> Section:
    page = [aside("What the agent had just touched or run when you corrected it."), GAP]
    page += [
        Line(
            spot.where,
            fit((f"{spot.corrections:,}×  ", BOLD), 7, right=True),
            most=1,
            opens=partial(Prompts, spot.where, spot.events),
        )
        for spot in found.trouble
    ] or [Line("No place has drawn corrections more than once.")]
    return Section("Trouble spots", f"{len(found.trouble)}", found.trouble[0].where if found.trouble else "none", page)


def _tokens(found: Stats) -> Section:
    months = [month for month in found.months if month.tokens_injected]
    rows = bars(
        [(month_name(month.month), month.tokens_injected, f"{month.tokens_injected:>8,}", None) for month in months]
    )
    page = [aside("An estimate of all that limbic has told the agent. Efficacy has it for each rule."), GAP]
    plot = sparkline([month.tokens_injected for month in months][-SPARKLINE:], SPARKLINE)
    summary = f"over {count(len(months), 'month')}" if months else "none yet"
    return Section(
        "Tokens injected", f"{found.tokens_injected:,}", summary, [*page, *(rows or [Line("None yet.")])], plot
    )
