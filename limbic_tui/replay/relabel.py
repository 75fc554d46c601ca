"""The person's own label for a prompt, which always wins."""

from limbic_tui.decide.journal import decide
from limbic_tui.history.events import find_event
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import CORRECTIVE, LABELS, MAY_TEACH, Event, Label
from limbic_tui.store.home import Home


def relabel(home: Home, id: str, name: str, lesson: bool | None = None) -> Event:
    """Stores the person's label for a prompt.

    With `lesson` None, a directive or a missed step is a lesson, and any other prompt keeps its flag if it can.
    """
    event = find_event(home, id)
    known = next((label for label in LABELS if label == name.strip().lower().replace("-", "_")), None)
    if known is None:
        raise LimbicError(f"There is no label {name!r}.", f"The labels are {', '.join(LABELS)}.")
    if event.kind != "prompt":
        raise LimbicError(f"That event is not a prompt (it is of kind {event.kind}), so it has no label.")
    if lesson and known not in MAY_TEACH:
        raise LimbicError(
            f"A prompt labelled {known} cannot be a lesson.", f"These can: {', '.join(sorted(MAY_TEACH))}."
        )
    if lesson is None:
        lesson = known in MAY_TEACH and (event.lesson or known not in CORRECTIVE)
    label = Label(known, lesson, "person", "you said so", float(known in CORRECTIVE), float(lesson), at=home.stamp())
    decide(home, f"Labelled a prompt {known}", labels=[(event, label)])
    return find_event(home, event.id)
