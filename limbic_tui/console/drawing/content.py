"""Builds styled text that is always literal: nothing here parses markup or lets a control character through."""

import re
from collections.abc import Iterable
from datetime import datetime

from textual.content import Content

from limbic_tui.model.clock import EPOCH, moment
from limbic_tui.model.text import printable

Part = str | tuple[str, str] | Content

BOLD = "bold"
MUTED = "$text-muted"
ACCENT = "$text-primary"
KEY = "bold $text-primary"
GOOD = "$text-success"
WARN = "$text-warning"
BAD = "$text-error"

NARROW = 100  # columns; below this the list goes above the detail, and plots and dates are dropped
DAY_WIDTH = 8  # cells for what `day` gives, and a gap
_CODE = re.compile(r"`[^`\n]+`")
_SPACING = str.maketrans({"\t": "  ", "\u2028": " ", "\u2029": " "})


def text(*parts: Part) -> Content:
    """Joins strings, (string, style) pairs and other results of this function."""
    return Content.assemble(*(_clean(part) for part in parts))


def _clean(part: Part) -> Part:
    if isinstance(part, str):
        return printable(part).translate(_SPACING)
    return part if isinstance(part, Content) else (printable(part[0]).translate(_SPACING), part[1])


def sentence(words: str) -> Content:
    """A rule's text, with what it has in backticks picked out. The backticks stay, since the agent reads them too."""
    return text((words, BOLD)).highlight_regex(_CODE, style=ACCENT)


def marked(words: str, marks: Iterable[range]) -> Content:
    """One line of text, with some stretches of it in bold."""
    content = text(words)
    for mark in marks:
        content = content.stylize(BOLD, mark.start, mark.stop)
    return content


def joined(parts: Iterable[Part], separator: Part = (" · ", MUTED)) -> Content:
    """The parts that are not empty, with a separator between them."""
    return text(separator).join([content for part in parts if (content := text(part))])


def fit(part: Part, width: int, *, right: bool = False) -> Content:
    """One line of exactly `width` cells."""
    line = text(part)
    if "\n" in line.plain:
        line = Content(line.plain.replace("\n", " "), list(line.spans))
    line = line.truncate(width, ellipsis=True) if width > 0 else Content()
    space = max(width - line.cell_length, 0)
    return line.pad_left(space) if right else line.pad_right(space)


def spread(left: Part, right: Part, width: int) -> Content:
    """`left` and `right` at the two ends of a line. `left` is cut first."""
    end = text(right)
    return fit(text(fit(left, width - end.cell_length - 2), "  ", end) if end else left, width)


def keys(pairs: Iterable[tuple[str, str]]) -> Content:
    """A row of keys, each with what it does."""
    return joined((text((key, KEY), " ", (label, MUTED)) for key, label in pairs), "  ")


def day(ts: str) -> str:
    """A day such as "12 Mar", in the person's time zone. A date with no time is left where it is."""
    return _when(ts, "%d %b")


def minute(ts: str) -> str:
    return _when(ts, "%d %b %Y %H:%M")


def clock(ts: str) -> str:
    return _when(ts, "%H:%M")


def _when(ts: str, form: str) -> str:
    when = moment(ts)
    try:
        return (when.astimezone() if "T" in ts else when).strftime(form) if when != EPOCH else ""
    except (OverflowError, OSError, ValueError):  # a year that the platform's clock cannot hold
        return ""


def ago(ts: str, now: datetime) -> str:
    minutes = int((now - moment(ts)).total_seconds() // 60)
    for unit, size in (("d", 24 * 60), ("h", 60), ("m", 1)):
        if minutes >= size:
            return f"{minutes // size}{unit} ago"
    return "just now"


def percent(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "–"
