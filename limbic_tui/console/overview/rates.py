"""The history's rates, month by month, and where the corrections fall."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from limbic_tui.console.drawing.content import BOLD, DAY_WIDTH, MUTED, day, fit, joined, percent, text
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, field, heading, paragraphs, warning
from limbic_tui.console.drawing.plots import sparkline
from limbic_tui.console.evidence.lists import Prompts
from limbic_tui.console.overview.section import Figure, Section, bars, month_name
from limbic_tui.console.views.data import Data
from limbic_tui.insight.stats import Figures, Measure, Stats, stats
from limbic_tui.model.text import count

FEW = 10  # with fewer in a month, its rate is mostly chance, and is drawn dimly
SPARKLINE = 12  # months, a cell each
LATEST = 8  # prompts, or instructions, listed under a rate
PARTIAL = "Partial: a replay has not finished, so this covers only part of your history."
LABELLERS = {"local": "the local model", "oracle": "the --llm model", "person": "you"}


class Share(NamedTuple):
    part: int
    whole: int


class Rate(NamedTuple):
    """`part` and `whole` name two counts of `Figures`. `noun` is what `whole` counts."""

    name: str
    part: Measure
    whole: str
    noun: str
    means: str

    def of(self, figures: Figures) -> Share:
        return Share(getattr(figures, self.part), getattr(figures, self.whole))


RATES = (
    Rate(
        "Retyping", "retyped", "prompts", "prompt",
        "The share of your prompts that give an accepted rule, or an instruction that you gave in another session in "
        "the 60 days before. limbic counts only the repeats that it is sure of.",
    ),
    Rate(
        "Correction rate", "corrective", "prompts", "prompt",
        "The share of your prompts that correct the agent, report its work broken, or push back on it.",
    ),
    Rate(
        "Clean accepts", "clean_accepts", "accepts", "accept",
        "The share of your prompts labelled accept that came with no correction since the accept before.",
    ),
)  # fmt: skip


def figures(data: Data) -> Stats:
    return data.kept("stats", lambda: stats(data.home, data.project), data.project, data.signature())


def sections(data: Data) -> list[Section]:
    found = figures(data)
    if not found.prompts:
        return []
    return [*(_rate(data, rate, found) for rate in RATES), _trouble(found), _tokens(found)]


def _rate(data: Data, rate: Rate, found: Stats) -> Section:
    part, whole = rate.of(found)
    shares = [share.part / share.whole for share in map(rate.of, found.months) if share.whole][-SPARKLINE:]
    plot = sparkline(shares, SPARKLINE) if len(shares) > 1 else ""
    page = partial(_rate_page, data, rate, found)
    return Section(rate.name, percent(part, whole), f"{part:,} of {count(whole, rate.noun)}", page, plot)


def _rate_page(data: Data, rate: Rate, found: Stats) -> Page:
    part, whole = rate.of(found)
    ids = found.behind[rate.part]
    counted = text((percent(part, whole), BOLD), f"  {part:,} of {count(whole, rate.noun)}")
    labellers = joined(f"{n:,} by {LABELLERS.get(who, who)}" for who, n in found.labellers.items() if n)
    latest = [
        Line(
            event.text,
            fit((day(event.ts), MUTED), DAY_WIDTH),
            most=1,
            opens=partial(Prompts, rate.name, ids, event.id),
            about=(event,),
        )
        for event in data.find(ids)[:LATEST]
    ]
    return paragraphs(
        [warning(PARTIAL)] if found.partial else (),
        [Line(counted, opens=partial(Prompts, rate.name, ids) if part else None), aside(rate.means)],
        _months(rate, found),
        _most_retyped(found) if rate.part == "retyped" else [field("Labelled", labellers)],
        [heading("Latest"), *latest] if latest else (),
    )


def _months(rate: Rate, found: Stats) -> Page:
    behind = {month.month: month.behind[rate.part] for month in found.months}
    shares = {month.month: share for month in found.months if (share := rate.of(month)).whole}
    digits = len(f"{max((share.whole for share in shares.values()), default=0):,}")
    rows = [
        Figure(
            month_name(month),
            part / whole,
            f"{percent(part, whole):>4}  {part:>{digits},} of {whole:,}",
            opens=partial(Prompts, f"{rate.name}, {month_name(month)}", behind[month]) if part else None,
            faint=whole < FEW,
        )
        for month, (part, whole) in shares.items()
    ]
    faint = [aside(f"A dim bar rests on fewer than {count(FEW, rate.noun)}.")] if any(row.faint for row in rows) else []
    return [heading("By month"), *bars(rows, top=1.0), *faint] if rows else ()


def _most_retyped(found: Stats) -> Page:
    lines = [_counted(each.text, each.events, sentence=each.text) for each in found.retyping[:LATEST]]
    return [heading("Most retyped"), *lines] if lines else ()


def _counted(name: str, ids: Sequence[str], sentence: str = "") -> Line:
    """A name after the number of its prompts, which it opens onto."""
    opens = partial(Prompts, name, ids, sentence=sentence)
    return Line(name, fit((f"{len(ids):,}×  ", BOLD), 7, right=True), most=1, opens=opens)


def _trouble(found: Stats) -> Section:
    page = [aside("What the agent had just touched or run when you corrected it."), GAP]
    page += [_counted(spot.where, spot.events) for spot in found.trouble] or [
        Line("No place has drawn corrections more than once.")
    ]
    return Section("Trouble spots", f"{len(found.trouble)}", found.trouble[0].where if found.trouble else "none", page)


def _tokens(found: Stats) -> Section:
    months = [month for month in found.months if month.tokens_injected]
    rows = bars([Figure(month_name(m.month), m.tokens_injected, f"{m.tokens_injected:>8,}") for m in months])
    page = [aside("An estimate of all that limbic has told the agent. Efficacy has it for each rule."), GAP]
    plot = sparkline([month.tokens_injected for month in months][-SPARKLINE:], SPARKLINE) if len(months) > 1 else ""
    summary = f"over {count(len(months), 'month')}" if months else "none yet"
    return Section(
        "Tokens injected", f"{found.tokens_injected:,}", summary, [*page, *(rows or [Line("None yet.")])], plot
    )
