"""The Overview's first two questions: how much is retyped, and whether that is falling."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from limbic_tui.console.drawing.content import BOLD, MUTED, fit, percent, text
from limbic_tui.console.drawing.page import Line, Page, heading
from limbic_tui.console.drawing.plots import bar
from limbic_tui.console.evidence.lists import Prompts
from limbic_tui.insight.stats import Retyped, Stats
from limbic_tui.insight.trend import FEWEST, Period, Trend
from limbic_tui.model.text import count

MOST_RETYPED = 3  # instructions
SHORT_BAR, LONG_BAR = 10, 50  # cells
NAME, COUNTS = 16, 18  # cells for a period's name, and for its counts
LEAST_SCALE = 0.2  # the share that a full bar stands for at least, so that 1% does not look like much


def how_much(found: Stats) -> Page:
    counted = f"{found.retyped:,} of {count(found.prompts, 'prompt')}"
    if not found.retyped:
        answer = text(f"No clear repeat in {count(found.prompts, 'prompt')}.")
    elif found.prompts < FEWEST:
        answer = text(f"{counted}.")
    else:
        answer = text((percent(found.retyped, found.prompts), BOLD), f" are clear repeats: {counted}.")
    opens = partial(Prompts, "Retyped", found.behind["retyped"]) if found.retyped else None
    return [heading("How much do I retype?", answer, opens=opens), *_instructions(found.retyping[:MOST_RETYPED])]


def _instructions(most_retyped: Sequence[Retyped]) -> Page:
    most = max((len(each.said) for each in most_retyped), default=1)
    return [
        Line(
            each.text,
            text(fit(f"said {len(each.said):,}×", 10, right=True), " ", bar(len(each.said) / most, SHORT_BAR), "  "),
            most=1,
            opens=partial(Prompts, each.text, each.said, sentence=each.text),
        )
        for each in most_retyped
    ]


def falling(trend: Trend) -> Page:
    plotted = trend.periods if len(trend.periods) > 1 else []
    scale = max([LEAST_SCALE, *(period.share for period in plotted)])
    rows = [
        Line(
            partial(_plotted, period, scale),
            fit((trend.name(period), MUTED), NAME),
            opens=partial(Prompts, f"Retyped, {trend.name(period)}", period.retyped) if period.retyped else None,
        )
        for period in plotted
    ]
    return [heading("Is it falling?", trend.answer), *rows]


def _plotted(period: Period, scale: float, width: int) -> Content:
    share = fit((percent(len(period.retyped), period.prompts), BOLD), 4, right=True)
    plot = bar(period.share / scale, max(min(width - share.cell_length - 1 - COUNTS, LONG_BAR), 0))
    return text(share, " ", plot, (f"  {len(period.retyped):,} of {period.prompts:,}", MUTED))
