"""Small plots made of characters, so that each can be read without colour."""

from collections.abc import Sequence

from textual.content import Content

from limbic_tui.console.drawing.content import ACCENT, MUTED, text

_RISING = "▁▂▃▄▅▆▇"  # no full block, which would run into the line above
TRACK = "$text-disabled"


def bar(share: float, width: int, style: str = ACCENT) -> Content:
    """A bar filled to a share from 0 to 1. Anything above zero shows."""
    filled = min(max(round(share * width), int(share > 0)), width)
    return text(("▆" * filled, style), ("·" * (width - filled), TRACK))


def sparkline(values: Sequence[float], width: int, top: float = 0.0, style: str = ACCENT) -> Content:
    """The values as rising blocks, in at most `width` cells. Where they share a cell, the highest shows."""
    if len(values) > width:
        step = len(values) / max(width, 1)
        values = [max(values[int(i * step) : int((i + 1) * step)]) for i in range(width)]
    top, highest = top or max(values, default=0.0), len(_RISING) - 1
    levels = [min(max(round(value / top * highest), 1), highest) if value > 0 else 0 for value in values]
    return Content.assemble(*((_RISING[level], style if level else TRACK) for level in levels))


def interval(
    low: float, point: float | None, high: float, width: int, span: float = 1.0, style: str = ACCENT
) -> Content:
    """An estimate and its interval on an axis from -span to +span, with a mark at zero."""
    middle = (width - 1) // 2

    def cell(value: float) -> int:
        # An end that has left zero is drawn clear of it, however close it is.
        offset = round(max(-1.0, min(1.0, value / span)) * middle) or (value > 0) - (value < 0)
        return middle + offset

    cells = [(" ", "")] * width
    for index in range(cell(low), cell(high) + 1):
        cells[index] = ("─", style)
    cells[middle] = ("┼", style) if low <= 0 <= high else ("┊", MUTED)
    cells[cell(low)] = ("├" if low >= -span else "‹", style)
    cells[cell(high)] = ("┤" if high <= span else "›", style)
    if point is not None:
        cells[cell(point)] = ("●", style)
    return text(*cells)


def axis(left: str, right: str, width: int) -> str:
    """The heading above `interval`."""
    middle = (width - 1) // 2
    return f"{left:<{middle - 1}}same{right:>{width - middle - 3}}"
