"""What a detail pane shows: lines of literal text, some of which open onto what is behind them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from textual.content import Content

from limbic_tui.console.drawing.content import KEY, MUTED, WARN, Part, fit, spread, text

MIN_BODY = 30  # cells; a line's tail is dropped rather than squeeze its words below this
MAX_LEAD = 0.45  # of the width; a longer lead runs on into the body, and does not indent it
FIELD = 15  # cells for the name of a field
Opens = Callable[[], Any]  # makes the view that enter shows; only the shell looks inside it


@dataclass(frozen=True, slots=True)
class Line:
    """`body` wraps beside `lead`, or is drawn by a function of the width. The cursor stops on a line that has
    `opens` (the view that enter shows) or `about` (records that the action keys then apply to)."""

    body: Part | Callable[[int], Content] = ""
    lead: Part = ""
    tail: Part = ""
    most: int | None = None  # lines that it may take; the rest is cut
    opens: Opens | None = None
    about: tuple[object, ...] = ()
    first: bool = False  # the cursor starts here

    @property
    def selectable(self) -> bool:
        return bool(self.opens or self.about)

    def draw(self, width: int) -> list[Content]:
        lead, tail = text(self.lead), text(self.tail)
        if lead.cell_length > width * MAX_LEAD and not callable(self.body):
            return replace(self, body=text(lead, self.body), lead="").draw(width)
        room = max(width - lead.cell_length, 1)
        if tail and room - tail.cell_length - 2 < MIN_BODY:
            tail = Content()
        narrowed = room - tail.cell_length - 2 if tail else room
        body = self.body(narrowed) if callable(self.body) else text(self.body)
        lines = [body] if self.most == 1 or callable(self.body) else body.wrap(narrowed)
        if self.most and len(lines) > self.most:
            lines[self.most - 1 :] = [fit(Content(" ").join(lines[self.most - 1 :]), narrowed)]
        first, *rest = lines
        return [lead + spread(first, tail, room), *(line.pad_left(lead.cell_length) for line in rest)]


Page = Sequence[Line]
GAP = Line()


def heading(title: str, *rest: Part, opens: Opens | None = None) -> Line:
    return Line(text(*rest), text((title.upper(), KEY), "  "), opens=opens)


def field(name: str, *value: Part, opens: Opens | None = None, most: int | None = None) -> Line:
    return Line(text(*value), lead=fit((name, MUTED), FIELD), opens=opens, most=most)


def aside(*parts: Part) -> Line:
    return Line(text(*parts).stylize_before(MUTED))


def warning(words: str) -> Line:
    return Line((words, WARN), lead=("! ", WARN))


def paragraphs(*groups: Page) -> list[Line]:
    """The groups that are not empty, with a blank line between them."""
    return [line for group in groups if group for line in (GAP, *group)][1:]
