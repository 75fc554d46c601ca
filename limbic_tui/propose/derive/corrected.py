"""Reads a check from the step that the person corrected, where their words point at it."""

import re

from limbic_tui.checks.action import Action
from limbic_tui.checks.language import Check
from limbic_tui.checks.samples import fires
from limbic_tui.core.shell.commands import name_of
from limbic_tui.core.step import Step
from limbic_tui.model.redact import redact
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.derive.grammar import within
from limbic_tui.propose.derive.terms import Sentence, read
from limbic_tui.propose.derive.trials import offered

_WRONG_PLACE = "wrong (folder|directory|dir|place)|<edit> (that|those|this|these|it|them)|generated"
_THAT = "<negation> <run> (that|this|it)"


def check_from_step(step: Step, correction: str, root: str = "") -> Check | None:
    """A check that fires on the step, or None. "no, use uv" after `pip install x` forbids `pip install`."""
    stated = check_from(correction)
    if stated and fires(stated, [step], root):
        return stated
    action, sentence = Action(step, root), read(correction)
    found = _command(action, sentence) or _path(action, sentence)
    check = offered(found, correction) if found and redact(str(found)) == str(found) else None
    return check if check and fires(check, [step], root) else None


def _wanted(sentence: Sentence, verbs: str, kind: str) -> list[str]:
    """The terms that follow one of these verbs, in a clause that negates nothing."""
    clauses = [clause for clause in re.split(r"[,;.—] ", sentence.words) if not within("(not|never|stop)", clause)]
    return [term for clause in clauses if within(verbs, clause) for term in sentence.named(clause, kind)]


def _command(action: Action, sentence: Sentence) -> Check | None:
    wanted = _wanted(sentence, "(use|with|through|via) <command>", "c")
    commands = action.commands()
    # In `cargo test | tail` the person means cargo.
    names = [name_of(ran) for at, ran in enumerate(commands) if not (at and commands[at - 1].then == "|")]
    names = [name for name in names if name]
    if len(set(names)) != 1 or any(way.split()[0] == names[0].split()[0] for way in wanted):
        return None
    if wanted or within(_THAT, sentence.words):
        return {"kind": "command", "never": names[:1], "instead": wanted[0] if wanted else ""}
    return None


def _path(action: Action, sentence: Sentence) -> Check | None:
    edited = [place.inside for place, _ in action.edits() if place.inside]
    wanted = _wanted(sentence, "<path>", "p")
    if len(edited) != 1 or not within(_WRONG_PLACE, sentence.words):
        return None
    folder = edited[0].rpartition("/")[0]
    whole_folder = folder and within("(folder|directory|dir|those|these)", sentence.words)
    never = f"{folder}/" if whole_folder else edited[0]
    return {"kind": "path", "never": [never], "except": wanted, "instead": f"edit {wanted[0]}" if wanted else ""}
