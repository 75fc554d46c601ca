"""The words and colours that stand for the same thing on every screen."""

from collections.abc import Sequence

from textual.content import Content

from limbic_tui.console.drawing.content import ACCENT, BAD, GOOD, MUTED, WARN, text
from limbic_tui.detect.scores import SessionScore
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import GLOBAL

LABEL_WIDTH = 11  # cells
LABELLER_WIDTH = 6
ROUNDING = 0.01  # a holdout this near to one in a whole number is said that way
STATUS_STYLES = {
    "proposed": ACCENT,
    "accepted": GOOD,
    "graduated": GOOD,
    "rejected": MUTED,
    "retired": MUTED,
    "covered": MUTED,
}
LEVELS = {
    "note": "told once, when a session starts",
    "remind": "told again at the step that it governs",
    "guard": "the step is stopped, with the reason",
}
_SURPRISE = {"rough": ("rougher than usual", WARN), "smooth": ("smoother than usual", GOOD)}


def scope_name(scope: str) -> str:
    return "all projects" if scope == GLOBAL else project_name(scope)


def label(event: Event) -> Content:
    if event.corrective:
        style = BAD if event.chain > 1 else WARN
    else:
        style = GOOD if event.label == "accept" else ACCENT if event.lesson else MUTED
    return text((event.label, style))


def labeller(event: Event) -> str:
    return event.labeller if event.judgement else ""


def session_surprise(score: SessionScore | None) -> Content:
    """How the session's surprise compares with the person's usual, or nothing where it does not stand out."""
    return text(_SURPRISE.get(score.verdict, "") if score else "")


def held_out(share: float) -> str:
    """What accepting a rule with this share means, in a sentence."""
    if not share:
        return "Every new session gets it. It is never held out, so its effect is not measured."
    if abs(1 / share - (whole := round(1 / share))) < ROUNDING and whole > 1:
        return f"{whole - 1} of {whole} new sessions get it; one is held out, to measure whether it helps."
    return f"{1 - share:.0%} of new sessions get it; the rest are held out, to measure whether it helps."


def scope_names(scopes: Sequence[str]) -> list[str]:
    """A name for each scope. Two projects of the same name are told apart by their folders."""
    names = [scope_name(scope) for scope in scopes]
    return [name if names.count(name) == 1 else scope for name, scope in zip(names, scopes, strict=True)]
