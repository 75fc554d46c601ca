"""The page of one prompt: its label, and what came before and after it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from limbic_tui.console.drawing.content import BOLD, MUTED, Part, clock
from limbic_tui.console.drawing.page import GAP, Line, Page, field, heading
from limbic_tui.console.evidence.timeline import event_line, why
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.view import View
from limbic_tui.model.event import Event

AROUND = 3  # events shown on each side


def prompt_page(data: Data, prompt: Event, open_session: Callable[[Event], View[Any]]) -> Page:
    timeline = data.timelines().get(prompt.session, [])
    at = next((index for index, event in enumerate(timeline) if event.id == prompt.id), 0)
    chain = f"{prompt.surprise:.2f}, as correction {prompt.chain} in a row" if prompt.chain else ""
    facts: dict[str, Part] = {
        "Label": why(prompt),
        "Surprise": chain,
        "Step before": prompt.step,
        "Step after": prompt.then,
    }
    return [
        Line((prompt.text or prompt.step, BOLD)),
        GAP,
        *(field(name, value) for name, value in facts.items() if value),
        GAP,
        heading("In its session"),
        *(
            event_line(
                event, (f"{clock(event.ts):6}", MUTED), partial(open_session, event), first=event.id == prompt.id
            )
            for event in timeline[max(at - AROUND, 0) : at + AROUND + 1]
        ),
    ]
