"""A step as the checks see it: its shell line split once, and its files placed in the project."""

from __future__ import annotations

from limbic_tui.checks.globs import Place
from limbic_tui.checks.sites import Sites
from limbic_tui.core.shell import commands as shell
from limbic_tui.core.shell.line import Command, Line
from limbic_tui.core.step import Step
from limbic_tui.core.tools import KINDS, POWERSHELL

SHOWN = 120  # characters of a command or a line in a finding


class Finding:
    """What a step means to the check named `key`.

    state  broken; due (the step that the rule governs, so the moment to remind); applies (it could have been broken);
           or cut (a limit, which `what` names, kept a part of the step from being judged)
    what   a phrase for people. It may quote the step, so redact it before it is kept
    counts whether the session now is one in which the rule applied; a step that only leads up to it does not count
    """

    __slots__ = ("counts", "key", "state", "what")

    def __init__(self, state: str, what: str = "", counts: bool = True, key: str = "") -> None:
        self.key = key
        self.counts = counts
        self.state = state
        self.what = what

    def __repr__(self) -> str:
        return f"Finding({self.key!r}, {self.state!r}, {self.what!r})"


class Part:
    """One thing that a step does: a command with the files that it writes, or the step's own edit."""

    __slots__ = ("command", "edits")

    def __init__(self, command: Command | None, edits: list[tuple[Place, str]]) -> None:
        self.command = command
        self.edits = edits


class Action:
    """A command that runs where the rule does not hold is left out of `parts`; the files that it touches are not.

    `limits` gathers the limits that cut the reading short. What finds files in a line is imported late, since a hook
    that judges only commands has no use for it.
    """

    __slots__ = ("_line", "_parts", "_ruled", "limits", "sites", "step")

    def __init__(self, step: Step, root: str, sites: Sites | None = None) -> None:
        self.step = step
        self.sites = sites or Sites(root)
        self._line = line_of(step)
        self.start_judgement()
        self._ruled = [command if self.sites.holds(command.workdir, step.cwd) else None for command in self._line]
        self._parts: list[Part] | None = None

    @property
    def parts(self) -> list[Part]:
        if self._parts is None:
            self._parts = self._parts_of_line() if self.step.kind == "command" else [self._own_edit()]
        return self._parts

    def _own_edit(self) -> Part:
        step = self.step
        return Part(None, [(self.place(step.path), step.text)] if step.kind == "edit" and step.path else [])

    def _parts_of_line(self) -> list[Part]:
        from limbic_tui.core.shell.writes import written

        return [
            Part(command, [(self.place(path), text) for path, text in written(self._line, at)])
            for at, command in enumerate(self._ruled)
        ]

    def start_judgement(self) -> None:
        """The limits that one check's patterns ran into say nothing about the next check."""
        self.limits = [self._line.limit] if self._line.limit else []

    def place(self, path: str) -> Place:
        return self.sites.place(path, self.step.cwd)

    def commands(self) -> list[Command]:
        return [command for command in self._ruled if command]

    def edits(self) -> list[tuple[Place, str]]:
        return [edit for part in self.parts for edit in part.edits]

    def rewrites(self) -> list[Place]:
        from limbic_tui.core.shell import writes

        return [self.place(path) for command in self._line for path in writes.rewritten(command)]

    def removals(self, *, moves: bool = True) -> list[Place]:
        from limbic_tui.core.shell import writes

        commands = [command for command in self._line if moves or "mv" not in command.innermost()[:2]]
        return [self.place(path) for command in commands for path in writes.removed(command)]

    def reads(self) -> list[Place]:
        if self.step.kind == "read" or KINDS.get(self.step.tool.lower()) == "grep":
            return [self.place(self.step.path)] if self.step.path else []
        from limbic_tui.core.shell import reads

        return [self.place(path) for command in self._line for path in reads.read(command)]


def line_of(step: Step) -> Line:
    """The commands of a step. In a Windows folder every tool but one named Bash runs PowerShell."""
    if step.kind != "command":
        return Line()
    on_windows = step.cwd[1:2] == ":" and step.tool.lower() != "bash"
    return shell.split(step.command, on_windows or step.shell == POWERSHELL)


def short(text: str) -> str:
    line = " ".join(text[: SHOWN * 20].split())
    if len(line) <= SHOWN:
        return line
    # Whole words only: half of a secret would not be recognised as one.
    return line[:SHOWN].rpartition(" ")[0] + " …"


def shown(command: Command) -> str:
    """A message or a script that it was given is left out."""
    words = [word if len(word.split()) < 2 else "…" for word in command.as_written(SHOWN)]
    return f"`{short(' '.join(words))}`"
