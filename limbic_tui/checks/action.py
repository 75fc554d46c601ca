"""A step as the checks see it: its shell line split once, and its files placed in the project."""

from __future__ import annotations

from limbic_tui.checks.globs import Place
from limbic_tui.core.shell import commands as shell
from limbic_tui.core.shell import writes
from limbic_tui.core.shell.syntax import Command
from limbic_tui.core.step import Step

SHOWN = 120  # characters of a command or a line in a finding


class Finding:
    """What a step means to the check named `key`.

    state  broken; due (the step that the rule governs, so the moment to remind); or applies (it could have been broken)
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
    __slots__ = ("parts", "root", "step")

    def __init__(self, step: Step, root: str) -> None:
        self.step = step
        self.root = root
        if step.kind != "command":
            self.parts = [Part(None, [(self.place(step.path), step.text)] if step.kind == "edit" and step.path else [])]
        else:
            commands = shell.split(step.command)
            self.parts = [Part(command, []) for command in commands]
            for at, part in enumerate(self.parts):
                for path, text in writes.written(commands, at):
                    part.edits.append((self.place(path), text))

    def place(self, path: str) -> Place:
        return Place(path, self.step.cwd, self.root)

    def commands(self) -> list[Command]:
        return [part.command for part in self.parts if part.command]

    def edits(self) -> list[tuple[Place, str]]:
        return [edit for part in self.parts for edit in part.edits]

    def removals(self) -> list[Place]:
        return [self.place(path) for command in self.commands() for path in writes.removed(command)]

    def reads(self) -> list[Place]:
        if self.step.kind == "read":
            return [self.place(self.step.path)]
        return [self.place(path) for command in self.commands() for path in writes.read(command)]


def short(text: str) -> str:
    line = " ".join(text[: SHOWN * 20].split())
    if len(line) <= SHOWN:
        return line
    # Whole words only: half of a secret would not be recognised as one.
    return line[:SHOWN].rpartition(" ")[0] + " …"


def shown(command: Command) -> str:
    """A message or a script that it was given is left out."""
    words = [word if len(word.split()) < 2 else "…" for word in command.words]
    return f"`{short(' '.join(words))}`"
