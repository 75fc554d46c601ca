"""The one kind of check with a memory: after this, do that, before stopping or committing.

Its state is the fold of marks, each a verb and a value:
owe AGENT (that agent started a debt), ran N and changed N (the N-th entry is done), stopped AGENT, committed.
"""

from __future__ import annotations

from limbic_tui.checks.action import Action, Finding, Part, short, shown
from limbic_tui.checks.commands import calls, runs
from limbic_tui.checks.globs import Place
from limbic_tui.checks.schema import is_under
from limbic_tui.checks.sets import COMMANDS, command_name, is_kept, path_name
from limbic_tui.core.shell.line import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.schema import Check

GATES = {"commit": "git commit", "push": "git push", "pr": "gh|glab pr|mr create"}
SCRIPTS = ["python|node|ruby|perl"]
_MAIN = "-"
_MAIN_OWES = f"owe {_MAIN}"
_JOBS = list(COMMANDS)


def gates_of(check: Check) -> list[str]:
    """The commands before which a normal check's step is due."""
    return [GATES.get(gate, gate) for gate in check["before"] if gate not in ("stop", "edit")]


class Debt:
    """Who owes the step, and what has been done towards it. Its sets are frozen, so a copy is cheap."""

    __slots__ = ("cause", "check", "done", "gates", "open", "unanswered")

    def __init__(self, check: Check) -> None:
        self.check = check
        self.gates = gates_of(check)
        self.open = not (check["after"] or check["after_run"])
        # The agents that have not stopped since they started the debt.
        self.unanswered = frozenset([_MAIN] if self.open else [])
        self.done: frozenset[str] = frozenset()
        self.cause = ""  # for people; it is not in the marks, so a hook goes without

    def copy(self) -> Debt:
        other = Debt.__new__(Debt)
        other.check, other.gates, other.cause = self.check, self.gates, self.cause
        other.open, other.unanswered, other.done = self.open, self.unanswered, self.done
        return other

    def mark(self, mark: str) -> bool:
        """Folds one mark in, and says whether it changed anything."""
        if mark == _MAIN_OWES and self.open and not self.done and _MAIN in self.unanswered:
            return False  # as at most edits
        before = (self.open, self.unanswered, self.done)
        verb, _, value = mark.partition(" ")
        if verb == "owe":
            # A command must see the last edit. A file that goes with the change may be written first.
            early = () if self.check["after_run"] else self.done
            self.open, self.done = True, frozenset(entry for entry in early if entry.startswith("changed"))
            self.unanswered |= {value, _MAIN}
        elif verb in ("ran", "changed"):
            self.done |= {mark}
        elif verb == "stopped":
            self.unanswered -= {value}
        elif verb == "committed" and not self.missing():
            self.open, self.done = not (self.check["after"] or self.check["after_run"]), frozenset()
        return before != (self.open, self.unanswered, self.done)

    def missing(self) -> str:
        """What is still owed, in words, or ""."""
        run = [entry for at, entry in enumerate(self.check["run"]) if f"ran {at}" not in self.done]
        change = [entry for at, entry in enumerate(self.check["change"]) if f"changed {at}" not in self.done]
        if not self.open or (not self.check["all"] and (run, change) != (self.check["run"], self.check["change"])):
            return ""
        word = " and " if self.check["all"] else " or "
        owed = [("running ", map(command_name, run)), ("changing ", map(path_name, change))]
        return word.join(verb + names for verb, entries in owed if (names := word.join(entries)))


def judge(debt: Debt, action: Action) -> Finding | None:
    """Before a step runs. In `make test && git commit` the commit is reached only once the tests have passed."""
    step = action.step
    if step.kind == "stop":
        waits = "stop" in debt.check["before"] and (step.agent or _MAIN) in debt.unanswered
        return _at_gate(debt, "stopped") if waits else None
    if "edit" not in debt.check["before"] and (
        not debt.gates or (step.kind != "command" and not calls(debt.gates, step))
    ):
        return None
    gates = [_gate(debt, action, part) for part in action.parts]
    if not any(gates):
        return None
    found, trial = None, debt.copy()
    for part, gate in zip(action.parts, gates, strict=True):
        if gate and trial.open:
            found = _at_gate(trial, gate)
            if found.state == "broken":
                break
        _advance(trial, action, part)
    return found


def record(debt: Debt, action: Action) -> list[str]:
    """After a step has run: folds it in, and gives the marks that changed the state."""
    step = action.step
    if step.kind == "stop":
        mark = f"stopped {step.agent or _MAIN}"
        return [mark] if debt.mark(mark) else []
    if step.outcome != "failed":
        return [mark for part in action.parts for mark in _advance(debt, action, part)]
    blamed = _blamed(action.commands())
    return [
        mark
        for part in action.parts
        if part.command and part.command not in blamed
        for mark in _advance(debt, action, part)
    ]


def _advance(debt: Debt, action: Action, part: Part) -> list[str]:
    check, ran, marks = debt.check, part.command, []
    owe = f"owe {action.step.agent}" if action.step.agent else _MAIN_OWES
    for place, _ in part.edits:
        changed = [f"changed {at}" for at, entry in enumerate(check["change"]) if place.among([entry])]
        if not changed and place.among(check["after"]) and not place.among(check["except"]) and is_under(check, place):
            changed, debt.cause = [owe], f"editing {place}"
        marks += changed
    if check["after_run"] and _does(check["after_run"], action, ran):
        marks.append(owe)
        debt.cause = (
            f"running {shown(ran)}" if ran else f"using {action.step.tool} {short(action.step.command)}".strip()
        )
    # Running an entry again changes nothing, unless this part has just started the debt anew.
    if check["run"] and (marks or (debt.open and (check["change"] or len(debt.done) < len(check["run"])))):
        marks += [f"ran {at}" for at, entry in enumerate(check["run"]) if _pays(entry, action, ran)]
    if check["change"] and ran:
        for place in _scripted(action, ran):
            marks += [f"changed {at}" for at, entry in enumerate(check["change"]) if place.among([entry])]
        if "commit" in check["before"] and runs([GATES["commit"]], ran):
            marks.append("committed")
    return [mark for mark in marks if debt.mark(mark)] if marks else marks


def _does(patterns: list[str], action: Action, ran: Command | None) -> bool:
    return runs(patterns, ran, doing=True) if ran else calls(patterns, action.step)


def _pays(entry: str, action: Action, ran: Command | None) -> bool:
    """A run in a container counts, and so does a look where that is what the check asks for."""
    return any(runs([entry], each) for each in (ran, *ran.hosted)) if ran else calls([entry], action.step)


def _scripted(action: Action, ran: Command) -> list[Place]:
    """A script that writes something gets the benefit of the doubt for each file that it names."""
    if not runs(SCRIPTS, ran):
        return []
    source = f"{ran.stdin} {' '.join(ran.words)}"
    quoted = source.replace('"', "'").split("'") if "write" in source else []
    return [action.place(name) for name in dict.fromkeys(quoted) if "." in name and len(name.split()) == 1]


def _blamed(commands: list[Command]) -> list[Command]:
    """The commands that may be why their line failed: its last chain of &&, from the last test, lint or build on."""
    chain = commands[-1:]
    for command in reversed(commands[:-1]):
        if command.then != "&&" or any(runs(_JOBS, each) for each in (chain[-1], *chain[-1].hosted)):
            break
        chain.append(command)
    return chain


def _gate(debt: Debt, action: Action, part: Part) -> str:
    for place, _ in part.edits if "edit" in debt.check["before"] else ():
        if place.inside and is_kept(place.inside) and not place.among(debt.check["change"] + debt.check["except"]):
            return f"edited {place}"
    if not debt.gates or not _does(debt.gates, action, part.command):
        return ""
    return f"ran {shown(part.command)}" if part.command else f"used {action.step.tool}"


def _at_gate(debt: Debt, gate: str) -> Finding:
    if missing := debt.missing():
        return Finding("broken", f"{gate} without {missing}" + (f", after {debt.cause}" if debt.cause else ""))
    return Finding("applies")
