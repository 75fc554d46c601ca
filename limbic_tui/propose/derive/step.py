"""Reads a check from the step that the person corrected, where their words point at it."""

import re

from limbic_tui.checks.action import Action
from limbic_tui.checks.language import Check
from limbic_tui.checks.samples import fires
from limbic_tui.core.shell.commands import name_of
from limbic_tui.core.step import Step
from limbic_tui.model.redact import redact
from limbic_tui.propose.derive import check_from, usable
from limbic_tui.propose.derive.terms import read

_WRONG_PLACE = re.compile(
    r"wrong (?:folder|directory|dir|place)|(?:edit|touch|change|modify) (?:that|those|this|these|it|them)\b|generated"
)
_THAT = re.compile(r"(?:don't|do not|never|stop) (?:run|use|running|using) (?:that|this|it)\b")


def check_from_step(step: Step, correction: str, root: str = "") -> Check | None:
    """A check that fires on the step, or None. "no, use uv" after `pip install x` forbids `pip install`."""
    stated = check_from(correction)
    if stated and fires(stated, [step], root):
        return stated
    action = Action(step, root)
    found = _command(action, correction) or _path(action, correction)
    check = usable(found) if found and redact(str(found)) == str(found) else None
    return check if check and fires(check, [step], root) else None


def _command(action: Action, correction: str) -> Check | None:
    sentence = read(correction)
    wanted = [term.text for term in sentence.terms("c") if not sentence.forbids(term.at)]
    commands = action.commands()
    # In `cargo test | tail` the person means cargo.
    names = [name_of(ran) for at, ran in enumerate(commands) if not (at and commands[at - 1].then == "|")]
    names = [name for name in names if name]
    if len(set(names)) != 1 or any(way.split()[0] == names[0].split()[0] for way in wanted):
        return None
    if (wanted and re.search(r"\b(?:use|with|through|via) §c", sentence.text)) or _THAT.search(sentence.text):
        return {"kind": "command", "never": names[:1], "instead": wanted[0] if wanted else ""}
    return None


def _path(action: Action, correction: str) -> Check | None:
    sentence = read(correction)
    edited = [place.inside for place, _ in action.edits() if place.inside]
    wanted = [term.text for term in sentence.terms("p") if not sentence.forbids(term.at)]
    if len(edited) != 1 or not _WRONG_PLACE.search(sentence.text):
        return None
    folder = edited[0].rpartition("/")[0]
    whole_folder = folder and re.search(r"folder|director|dir\b|those|these", sentence.text)
    never = f"{folder}/" if whole_folder else edited[0]
    return {"kind": "path", "never": [never], "except": wanted, "instead": f"edit {wanted[0]}" if wanted else ""}
