"""A unified diff as a page."""

from limbic_tui.console.drawing.content import BAD, GOOD, MUTED
from limbic_tui.console.drawing.page import Line, Page

_STYLES = {"+++": MUTED, "---": MUTED, "@@": MUTED, "+": GOOD, "-": BAD}


def diff_page(diff: str) -> Page:
    lines = []
    for line in diff.rstrip("\n").split("\n") if diff else ():
        style = next((style for start, style in _STYLES.items() if line.startswith(start)), "")
        lines.append(Line((line[1:], style), (line[:1], style)))
    return lines
