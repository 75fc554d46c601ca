"""The page behind a verdict: given beside held out, the interval, the evidence over time, and what to do next."""

import re
from collections.abc import Callable
from functools import partial
from math import inf, log, log10
from typing import Any, NamedTuple

from textual.content import Content

from limbic_tui.console.actions import key_of
from limbic_tui.console.drawing.content import ACCENT, BAD, GOOD, KEY, MUTED, WARN, Part, day, fit, keys, percent, text
from limbic_tui.console.drawing.page import FIELD, Line, Page, field, heading, warning
from limbic_tui.console.drawing.plots import axis, bar, interval, sparkline
from limbic_tui.console.evidence.lists import Sessions
from limbic_tui.console.views.view import View
from limbic_tui.measure.results import Arm, Interval, Pooled, RuleEfficacy, effect
from limbic_tui.model.text import count

STYLES = {"graduate": GOOD, "revise": BAD, "check": WARN, "keep": ACCENT}
SPAN = 20  # a rule that removes 95% of its mistake reaches the end of the axis
LONGEST_BAR, COUNTS_WIDTH = 30, 18  # cells
PLOT = 41  # cells at most; odd, so that "no effect" has a cell of its own


class NextStep(NamedTuple):
    action: str  # its name in the table of actions
    words: str


# The steps that a verdict may offer.
STEPS = {
    "install": NextStep("install", "install the hooks"),
    "replay": NextStep("replay", "replay"),
    "holdout": NextStep("edit", "set a holdout"),
    "stop": NextStep("stop testing", "stop testing"),
    "graduate": NextStep("graduate", "graduate"),
    "raise": NextStep("level", "raise the level"),
    "reword": NextStep("edit", "reword"),
    "retest": NextStep("retest", "retest"),
    "retire": NextStep("reject", "retire"),
}
# The word of a command line that tells which action does the same, the most telling first.
COMMANDS = {
    "--retire": "reject",
    "--stop": "stop testing",
    "retest": "retest",
    "graduate": "graduate",
    "brief": "brief",
    "install": "install",
}


def picture(ratio: Interval, verdict: str, width: int) -> Content:
    """Draws the interval on a log axis, from `SPAN` times fewer misses to as many times more."""

    def place(value: float | None) -> float:
        return inf if value is None else log10(value) if value > 0 else -inf

    point = None if ratio.estimate is None else place(ratio.estimate)
    return interval(place(ratio.low), point, place(ratio.high), width, log10(SPAN), STYLES[verdict])


def sessions_of(title: str, arm: Arm) -> Callable[[], View[Any]] | None:
    marks = dict.fromkeys(arm.missed_ids, "missed") | dict.fromkeys(arm.attempted_ids, "attempt stopped")
    return partial(Sessions, title, arm.session_ids, marks) if arm.session_ids else None


def comparison(found: RuleEfficacy | Pooled) -> Page:
    if not (found.given.sessions or found.held.sessions):
        return ()

    def odd(width: int) -> int:
        return (min(width, PLOT) - 1) // 2 * 2 + 1

    return [
        _arm("Given", found.given, STYLES[found.verdict]),
        _arm("Held out", found.held, MUTED),
        Line(lambda width: picture(found.interval, found.verdict, odd(width)), fit(("Effect", MUTED), FIELD)),
        Line(lambda width: text((axis(f"{SPAN}× fewer", f"{SPAN}× more", odd(width)), MUTED)), " " * FIELD),
        field("", effect(found.interval), (" (95%, however often you look)", MUTED)),
        *_evidence(found),
    ]


def particulars(found: RuleEfficacy, record: str) -> Page:
    lines = [field("Counted by", found.counted_by)]
    if found.untested.sessions:
        words = f"missed in {_of(found.untested)} that had it with no holdout"
        lines.append(field("Not compared", words, opens=sessions_of("Not compared", found.untested)))
    for reason, ids in found.set_aside.items():
        lines.append(
            field("Set aside", f"{count(len(ids), 'session')}: {reason}", opens=partial(Sessions, "Set aside", ids))
        )
    if record:
        lines.append(field("History", record))
    lines.append(field("Cost", found.tokens.words))
    lines.append(
        field("Offline test", found.offline.summary if found.offline else ("not run; t shows its cost", MUTED))
    )
    return lines


def flags(found: RuleEfficacy) -> Page:
    return [warning(flag.text) for flag in found.flags if flag.text not in found.summary]


def next_step(found: RuleEfficacy) -> Page:
    """What to do next, with each command in the verdict's sentence replaced by its key."""

    def keyed(piece: str) -> Part:
        action = next((action for word, action in COMMANDS.items() if word in piece.strip("`").split()), "")
        return (key_of(action), KEY) if action and piece.startswith("`limbic ") else piece

    said = text(*map(keyed, re.split(r"(`limbic [^`]*`)", found.next)))
    offered = keys((key_of(STEPS[step].action), STEPS[step].words) for step in found.actions if step in STEPS)
    return [heading("Next", said), *([Line(offered, " " * len("Next  "))] if offered else [])]


def _of(arm: Arm) -> str:
    return f"{arm.missed:,} of {count(arm.sessions, 'session')}"


def _arm(name: str, arm: Arm, style: str) -> Line:
    counts = f"{arm.missed:,} of {arm.sessions:,} missed"
    rate = percent(arm.missed, arm.sessions) if arm.has_rate else ""
    numbers = text(fit(counts, COUNTS_WIDTH), fit(rate, 4, right=True), "  ")
    stopped = text((f"  an attempt was stopped in {arm.attempted:,}", MUTED)) if arm.attempted else text()

    def draw(width: int) -> Content:
        room = max(min(width - numbers.cell_length - stopped.cell_length, LONGEST_BAR), 0)
        return text(numbers, bar(arm.rate, room, style) if arm.has_rate else "", stopped)

    return Line(draw, fit((name, MUTED), FIELD), opens=sessions_of(name, arm))


def _evidence(found: RuleEfficacy | Pooled) -> Page:
    if not found.evidence:
        return ()
    heights = [max(log(max(point.evidence, 1.0)), 0.0) for point in found.evidence]
    latest = found.evidence[-1].evidence
    words = (
        f"past the line since {day(found.proved)}" if found.proved else f"{latest:.1f} now; {found.line:.0f} is proof"
    )

    def draw(width: int) -> Content:
        plot = sparkline(
            heights, max(min(width - len(words) - 2, PLOT), 1), max(log(found.line), *heights), STYLES[found.verdict]
        )
        return text(plot, "  ", words)

    return [Line(draw, fit(("Evidence", MUTED), FIELD))]
