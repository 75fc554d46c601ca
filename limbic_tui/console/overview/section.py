"""One row of the Overview, and the bar chart that its pages share."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from textual.content import Content

from limbic_tui.console.drawing.content import ACCENT, MUTED, Part, fit, text
from limbic_tui.console.drawing.page import Line, Page
from limbic_tui.console.drawing.plots import bar
from limbic_tui.console.views.view import View

LONGEST_BAR = 40


class Section(NamedTuple):
    name: str
    figure: Part  # beside the name
    summary: Part  # under it
    page: Page | Callable[[], Page]  # a function, where it is slow to build
    plot: Part = ""  # under the figure


class Figure(NamedTuple):
    name: str
    value: float
    words: str
    opens: Callable[[], View[Any]] | None = None
    faint: bool = False


def bars(figures: Sequence[Figure], top: float = 0.0) -> Page:
    """A full bar stands for `top`, or else for the highest value."""
    top = top or max((figure.value for figure in figures), default=0.0) or 1.0
    names = max((len(figure.name) for figure in figures), default=0)
    words = max((len(figure.words) for figure in figures), default=0)

    def draw(figure: Figure, width: int) -> Content:
        length = max(min(width - words - 2, LONGEST_BAR), 0)
        return text(fit(figure.words, words), "  ", bar(figure.value / top, length, MUTED if figure.faint else ACCENT))

    return [Line(partial(draw, each), fit((each.name, MUTED), names + 2), opens=each.opens) for each in figures]


def month_name(month: str) -> str:
    try:
        return date.fromisoformat(f"{month}-01").strftime("%b %Y")
    except ValueError:
        return "undated"
