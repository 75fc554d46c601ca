"""Tables as plain text."""

from collections.abc import Iterable, Sequence

from limbic_tui.model.text import one_line


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Plain columns, numbers to the right. The last column is not padded, so put the long text there."""
    from rich.cells import cell_len

    body = list(rows)
    right = [bool(body) and all(isinstance(row[i], int | float) for row in body) for i in range(len(head))]
    cells = [[f"{c:,}" if isinstance(c, int) else one_line(str(c)) for c in row] for row in (head, *body)]
    widths = [max(cell_len(row[i]) for row in cells) for i in range(len(head))]

    def pad(cell: str, i: int) -> str:
        space = " " * (widths[i] - cell_len(cell))
        return space + cell if right[i] else cell + space

    return "\n".join("  ".join(pad(cell, i) for i, cell in enumerate(row)).rstrip() for row in cells)
