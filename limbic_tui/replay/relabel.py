"""The person's own label for a prompt, which always wins."""

from limbic_tui.decide.journal import decide
from limbic_tui.history.events import find_event
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import CORRECTIVE, LABELS, MAY_TEACH, Event, Label, LabelName
from limbic_tui.store.home import Home

# How the person is asked for a label, in the console and on the command line alike.
KEYS: dict[str, LabelName] = {
    "c": "correction",
    "f": "fix_request",
    "h": "challenge",
    "r": "rephrase",
    "m": "missed_step",
    "d": "directive",
    "a": "accept",
    "n": "neutral",
    "x": "not_typed",
}
MEANINGS: dict[LabelName, str] = {
    "correction": "the agent did something wrong, and you redirect it",
    "fix_request": "work from this session is broken",
    "challenge": "you push back on a decision or a claim",
    "rephrase": "you ask again in other words, after a miss",
    "missed_step": "it left out a step that it should have taken",
    "directive": "a standing instruction, with no complaint",
    "accept": "praise, or a request to commit, push or merge",
    "neutral": "a task, an answer or a question",
    "not_typed": "a program wrote it",
}
LESSON = "Is it a lesson? That is: would one standing sentence have saved this, and apply again?"


def relabel(home: Home, id: str, name: str, lesson: bool | None = None, why: str = "you said so") -> Event:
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
    label = Label(known, lesson, "person", why, float(known in CORRECTIVE), float(lesson), at=home.stamp())
    decide(home, f"Labelled a prompt {known}", labels=[(event, label)])
    return find_event(home, event.id)
