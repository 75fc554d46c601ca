"""Tables and wrapped paragraphs as plain text. A cell is never read as markup, and never cut."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from limbic_tui.model.text import one_line

Row = Sequence[object]
PIPED_WIDTH = 120  # columns to wrap at where there is no terminal
NARROWEST = 24  # columns; text is not wrapped into less
GAP = 2  # between two columns
_FIGURE = re.compile(r"[<>]?\d+%|-?\d+(\.\d+)?|-")  # a share, a number, or the dash that stands for none


def table(head: Row, rows: Iterable[Row]) -> str:
    """One line for each row, however long, so put the long text last. Numbers and shares stand to the right."""
    return "\n".join(_lines(head, list(rows)))


def wrapped_table(head: Row | None, rows: Sequence[Row], indent: str = "") -> str:
    """The last column is wrapped to the terminal. If the others leave it too little room, it goes under its row."""
    from rich.cells import cell_len

    every = [head, *rows] if head else rows
    if not every:
        return ""
    leads = _lines(head[:-1] if head else None, [row[:-1] for row in rows])
    texts = [one_line(str(row[-1])) for row in every]
    taken = max(map(cell_len, leads))
    room = _terminal_width() - len(indent) - taken - GAP
    longest_word = max((cell_len(word) for text in texts for word in text.split()), default=0)
    if room >= max(longest_word, min(NARROWEST, max(map(cell_len, texts)))):
        lines = _lines(head, rows, last_width=room)
        return textwrap.indent("\n".join(lines), indent)
    under = indent + " " * (2 * GAP)
    lines = [line for lead, text in zip(leads, texts, strict=True) for line in (indent + lead, paragraph(text, under))]
    return "\n".join(filter(None, lines))


def paragraph(words: str, lead: str = "") -> str:
    """Wrapped to the terminal, and hanging under the end of `lead`."""
    room = max(_terminal_width() - len(lead), NARROWEST)
    lines = textwrap.wrap(one_line(words), room, break_long_words=False, break_on_hyphens=False)
    return (lead + f"\n{' ' * len(lead)}".join(lines)).rstrip()


def _lines(head: Row | None, rows: Sequence[Row], last_width: int | None = None) -> list[str]:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, GAP, 0, 0))
    for at in range(len(head or rows[0])):
        grid.add_column(justify="right" if _are_figures([row[at] for row in rows]) else "left")
    grid.columns[-1].max_width = last_width
    for row in [head, *rows] if head else rows:
        grid.add_row(*(Text(f"{cell:,}" if isinstance(cell, int) else one_line(str(cell))) for cell in row))
    console = Console(width=sys.maxsize, height=1)  # rich would squeeze every column to fit the real one
    return ["".join(part.text for part in line).rstrip() for line in console.render_lines(grid, pad=False)]


def _are_figures(cells: Sequence[object]) -> bool:
    filled = [cell for cell in cells if cell != ""]
    return bool(filled) and all(isinstance(cell, int | float) or _FIGURE.fullmatch(str(cell)) for cell in filled)


def _terminal_width() -> int:
    return shutil.get_terminal_size((PIPED_WIDTH, 0)).columns
