"""Events as lines of a page."""

from collections.abc import Callable
from typing import Any

from textual.content import Content

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import MUTED, Part, fit, joined, text
from limbic_tui.console.drawing.page import Line
from limbic_tui.console.drawing.plots import bar
from limbic_tui.console.views.view import View
from limbic_tui.model.event import Event

SURPRISE_BAR = 8


def surprise(event: Event) -> Content:
    return text(f"{event.surprise:.2f}") if event.chain else text(("   ·", MUTED))


def event_line(
    event: Event,
    when: Part = "",
    opens: Callable[[], View[Any]] | None = None,
    *,
    plot: bool = False,
    aside: bool = False,
    first: bool = False,
) -> Line:
    """An event as a line: its place in its chain, its label and its words, then its surprise and its labeller.

    An `aside` is only context, so it is dim and takes one line.
    """
    lead = text(
        when, fit(str(event.chain or ""), 2, right=True), " ", fit(naming.label(event), naming.LABEL_WIDTH), " "
    )
    score = text(bar(event.surprise, SURPRISE_BAR), " ") if plot else text()
    tail = (
        text(score, surprise(event), " ", fit((naming.labeller(event), MUTED), naming.LABELLER_WIDTH))
        if event.chain
        else text()
    )
    words = event.text or event.step
    return Line(
        (words, "" if event.typed and not aside else MUTED),
        lead,
        tail,
        most=1 if aside else None,
        opens=opens,
        about=(event,),
        first=first,
    )


def why(event: Event) -> Content:
    """Who gave the label, and on what grounds."""
    judgement = event.judgement
    if judgement is None:
        return text()
    who = "you" if event.person else judgement.by or naming.labeller(event)
    return joined((naming.label(event), "a lesson" if event.lesson else "", f"by {who}", (judgement.why, MUTED)))
