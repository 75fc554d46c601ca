"""The one kind of check with a memory: after this, do that, before stopping or committing.

Its state is the fold of marks, each a verb and a value:
owe AGENT (that agent started a debt), ran N and changed N (the N-th entry is done), stopped AGENT, committed.
"""

from __future__ import annotations

from limbic_tui.checks.action import Action, Finding, Part, shown
from limbic_tui.checks.commands import calls, runs
from limbic_tui.checks.syntax import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.schema import Check

GATES = {"commit": "git commit", "push": "git push", "pr": "gh|glab pr|mr create"}
_MAIN = "-"
_SCRIPTS = ["python*|node|ruby|perl"]


class Debt:
    """Who owes the step, and what has been done towards it."""

    def __init__(self, check: Check) -> None:
        self.check = check
        self.open = not (check["after"] or check["after_run"])
        self.unanswered = {_MAIN} if self.open else set()  # agents that have not stopped since they started the debt
        self.done: set[str] = set()
        self.cause = ""  # for people; it is not in the marks, so a hook goes without

    def copy(self) -> Debt:
        other = Debt(self.check)
        other.open, other.unanswered, other.done = self.open, set(self.unanswered), set(self.done)
        other.cause = self.cause
        return other

    def mark(self, mark: str) -> bool:
        """Folds one mark in, and says whether it changed anything."""
        before = (self.open, set(self.unanswered), set(self.done))
        verb, _, value = mark.partition(" ")
        if verb == "owe":
            # A command must see the last edit. A file that goes with the change may be written first.
            self.done = {entry for entry in self.done if entry.startswith("changed") and not self.check["after_run"]}
            self.open = True
            self.unanswered |= {value, _MAIN}
        elif verb in ("ran", "changed"):
            self.done.add(mark)
        elif verb == "stopped":
            self.unanswered.discard(value)
        elif verb == "committed" and self.check["change"] and not self.missing():
            self.open, self.done = not (self.check["after"] or self.check["after_run"]), set()
        return before != (self.open, self.unanswered, self.done)

    def missing(self) -> list[str]:
        """What is still owed, in words."""
        wanted = [(f"ran {at}", f"running `{entry}`") for at, entry in enumerate(self.check["run"])]
        wanted += [(f"changed {at}", f"changing {entry}") for at, entry in enumerate(self.check["change"])]
        left = [words for mark, words in wanted if mark not in self.done]
        return left if self.open and (self.check["all"] or len(left) == len(wanted)) else []


def judge(debt: Debt, action: Action) -> Finding | None:
    """Before a step runs. In `make test && git commit` the commit is reached only once the tests have passed."""
    check, step = debt.check, action.step
    if step.kind == "stop":
        waits = "stop" in check["before"] and (step.agent or _MAIN) in debt.unanswered
        return _at_gate(debt, "stopped") if waits else None
    found, trial = None, debt.copy()
    for part in action.parts:
        if trial.open and (gate := _gate(check, action, part)):
            found = _at_gate(trial, gate)
            if found.state == "broken":
                return found
        marks = advance(trial, action, part, succeeded=True)
        if found is None and any(mark.startswith("owe") for mark in marks) and trial.missing():
            found = Finding("due", trial.cause, counts=False)
    return found


def record(debt: Debt, action: Action) -> list[str]:
    """After a step has run: folds it in, and gives the marks that changed the state."""
    step = action.step
    if step.kind == "stop":
        mark = f"stopped {step.agent or _MAIN}"
        return [mark] if debt.mark(mark) else []
    if step.outcome == "failed" and step.kind != "command":
        return []
    commands, marks = action.commands(), []
    for part in action.parts:
        failed = step.outcome == "failed" and part.command is not None and _decides(commands, part.command)
        marks += advance(debt, action, part, succeeded=not failed)
    return marks


def advance(debt: Debt, action: Action, part: Part, succeeded: bool) -> list[str]:
    check, ran, marks = debt.check, part.command, []
    owe = f"owe {action.step.agent or _MAIN}"

    def does(patterns: list[str]) -> bool:
        return succeeded and (runs(patterns, ran) if ran else calls(patterns, action.step))

    for place, _ in part.edits:
        changed = [f"changed {at}" for at, entry in enumerate(check["change"]) if place.among([entry])]
        if not changed and place.among(check["after"]) and not place.among(check["except"]):
            changed, debt.cause = [owe], f"editing {place}"
        marks += changed
    if does(check["after_run"]):
        marks.append(owe)
        debt.cause = f"running {shown(ran)}" if ran else f"using {action.step.tool}"
    marks += [f"ran {at}" for at, entry in enumerate(check["run"]) if does([entry])]
    if check["change"] and ran:
        marks += [f"changed {at}" for at, entry in enumerate(check["change"]) if _scripted(action, ran, entry)]
        marks += ["committed"] * ("commit" in check["before"] and does([GATES["commit"]]))
    return [mark for mark in marks if debt.mark(mark)]


def _scripted(action: Action, ran: Command, pattern: str) -> bool:
    """A script that names the file and writes something gets the benefit of the doubt."""
    source = f"{ran.stdin} {' '.join(ran.words)}" if runs(_SCRIPTS, ran) else ""
    names = source.replace('"', "'").split("'")[1::2] if "write" in source else []
    return any("." in name and " " not in name and action.place(name).among([pattern]) for name in names[:200])


def _decides(commands: list[Command], ran: Command) -> bool:
    """Whether this command may be why its line failed: nothing but && follows it."""
    return all(later.then == "&&" for later in commands[commands.index(ran) : -1])


def _gate(check: Check, action: Action, part: Part) -> str:
    if "edit" in check["before"]:
        for place, _ in part.edits:
            if place.inside and not place.among(check["change"] + check["except"]):
                return f"edited {place}"
    gates = [GATES.get(gate, gate) for gate in check["before"] if gate not in ("stop", "edit")]
    if part.command is None:
        return f"used {action.step.tool}" if calls(gates, action.step) else ""
    return f"ran {shown(part.command)}" if runs(gates, part.command) else ""


def _at_gate(debt: Debt, gate: str) -> Finding:
    missing = debt.missing()
    if not missing:
        return Finding("applies")
    owed = (" and " if debt.check["all"] else " or ").join(missing)
    return Finding("broken", f"{gate} without {owed}" + (f", after {debt.cause}" if debt.cause else ""))
