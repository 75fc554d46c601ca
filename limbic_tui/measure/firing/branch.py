"""Tells on which branch each step of a transcript ran, since the one that the transcript names may be out of date.

Codex names only the branch that a session began on. Claude Code goes on naming that of the session's first folder
after the agent has moved to a worktree.
"""

from copy import copy

from limbic_tui.checks.action import line_of
from limbic_tui.checks.git import branch_after
from limbic_tui.checks.globs import tidy
from limbic_tui.core.repo import within
from limbic_tui.core.shell.line import joined
from limbic_tui.core.step import Step

_MAY_SWITCH = ("checkout", "switch", "branch")


class Branch:
    """The branch of the checkout that the session began in, or "" while that is not known."""

    def __init__(self, start: str) -> None:
        self._start = start
        self._named = self._current = ""

    def follow(self, step: Step) -> Step:
        """The step with the branch that it began on. Every step must be given, in order."""
        is_here = self._holds(step.cwd)
        if is_here and step.branch != self._named:
            self._named = self._current = step.branch
        began_on = self._current if is_here else ""
        if is_here and step.outcome not in ("denied", "blocked") and any(word in step.command for word in _MAY_SWITCH):
            for command in line_of(step):
                if not command.workdir or self._holds(tidy(joined(step.cwd, command.workdir))):
                    self._current = branch_after(command, self._current)
            if step.outcome == "failed" and self._current != began_on:
                self._current = ""  # it may have failed before the switch, or after it
        if began_on == step.branch:
            return step
        mended = copy(step)
        mended.branch = began_on
        return mended

    def _holds(self, folder: str) -> bool:
        return folder == self._start or (within(folder, self._start) and "worktree" not in folder[len(self._start) :])
