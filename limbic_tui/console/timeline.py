"""Events as lines of a page."""

from collections.abc import Callable
from typing import Any

from textual.content import Content

from limbic_tui.console import naming
from limbic_tui.console.content import MUTED, Part, fit, joined, text
from limbic_tui.console.page import Line
from limbic_tui.console.plots import bar
from limbic_tui.console.view import View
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
    """Its place in its chain, its label and its words; at the right, its surprise and who labelled it.

    An `aside` is only context, so it is dim and takes one line.
    """
    lead = text(
        when, fit(str(event.chain or ""), 2, right=True), " ", fit(naming.label(event), naming.LABEL_WIDTH), " "
    )
    score = text(bar(event.surprise, SURPRISE_BAR), " ") if plot else text()
    tail = text(score, surprise(event), " ", (f"{naming.labeller(event):5}", MUTED)) if event.chain else text()
    words = event.text or event.step
    return Line(
        (words, "" if event.typed and not aside else MUTED),
        lead,
        tail,
        1 if aside else None,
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
    return joined((naming.label(event), "a lesson" * event.lesson, f"by {who}", (judgement.why, MUTED)))
