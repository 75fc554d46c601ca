"""A view as the person has left it: its rows, filter and cursor. The frame shows one place at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from limbic_tui.console.views.view import Listing, View


@dataclass(eq=False)
class Place:
    view: View[Any]
    listing: Listing[Any] | None = None  # None until it is first loaded
    rows: Sequence[Any] = ()  # those of the listing that pass the filter
    cursor: int = 0
    query: str = ""
    in_detail: bool = False  # which pane has focus when it is shown again
    line: int | None = None  # the line of the detail to come back to
    wanted: str = ""  # the key of a row to select once it is loaded
    stale: bool = True
    busy: bool = False
    gentle: bool = False  # the next load is none of the person's doing
    held: bool = False  # the row under the cursor is kept as it was, though it has changed or gone
    deciding: set[str] = field(default_factory=set)  # rows that have left the list while their decision is written
    decided: set[str] = field(default_factory=set)  # those of them that the next load will know about

    @property
    def row(self) -> Any:
        return self.rows[self.cursor] if self.rows else None

    @property
    def listed(self) -> bool:
        """Whether there is a list to show."""
        return bool(self.rows) and not self.view.single

    @property
    def key(self) -> str:
        return self.view.key(self.row) if self.rows else ""

    def matching(self, listing: Listing[Any], query: str) -> tuple[Sequence[Any], dict[str, int]]:
        """The rows that have every word of the query, and where each key is among them. It may be slow."""
        words = query.casefold().split()
        rows = self.view.search(query) if words else listing.rows
        if rows is None:
            rows = [row for row in listing.rows if matches(words, self.view.words(row))]
        return rows, {self.view.key(row): index for index, row in enumerate(rows)}

    def take(self, rows: Sequence[Any], where: dict[str, int], gentle: bool) -> None:
        """Show new rows, with the cursor on the row that it was on."""
        old, key = self.row, self.wanted if self.wanted in where else self.key
        index = where.get(key)
        self.held = (
            gentle and old is not None and not self.wanted and (index is None or self.view.differs(old, rows[index]))
        )
        self.cursor = self.cursor if index is None else index
        if self.held:
            rows = [*rows[: self.cursor], old, *rows[self.cursor + (index is not None) :]]
        self.rows, self.wanted = rows, ""
        self._clamp()
        for hidden in sorted((where[key] for key in self.deciding if key in where and not self.held), reverse=True):
            self.drop(hidden)

    def drop(self, index: int) -> None:
        self.rows = [*self.rows[:index], *self.rows[index + 1 :]]
        self.cursor -= index < self.cursor
        self._clamp()

    def _clamp(self) -> None:
        self.cursor = max(min(self.cursor, len(self.rows) - 1), 0)


def matches(words: Sequence[str], haystack: str) -> bool:
    folded = haystack.casefold()
    return all(word in folded for word in words)
