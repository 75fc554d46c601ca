"""What the evaluator knows of the folders and files that a step names."""

from __future__ import annotations

from limbic_tui.checks.globs import Place, tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.step import Step


class Checkout:
    """A work tree. `branch` is "" where it is not known."""

    __slots__ = ("branch", "top")

    def __init__(self, top: str, branch: str) -> None:
        self.top = top
        self.branch = branch


class Sites:
    """As much as a transcript tells: the project's folder, and the branch that each step names.

    The hook has the disk before it, and knows more.
    """

    def __init__(self, root: str) -> None:
        self.root = root
        self.created: set[str] = set()  # the files that the session wrote before it was seen to change them

    def place(self, path: str, cwd: str) -> Place:
        return Place(path, cwd, self.root)

    def holds(self, folder: str, cwd: str) -> bool:
        """Whether the rule holds for a command that runs in this folder."""
        return True

    def checkout(self, folder: str, step: Step, *, may_be_new: bool = False) -> Checkout | None:
        """The work tree around a folder. With `may_be_new`, the line may itself have made one there."""
        place, top = self.place(f"{folder}/_", step.cwd), tidy(self.root)
        is_below = place.full.lower().startswith(top.lower()) and "worktrees/" not in place.full[len(top) :]
        is_own = not folder or (bool(place.inside) and is_below and not may_be_new)
        return Checkout(top, step.branch) if is_own else None

    def existed(self, place: Place, step: Step) -> bool | None:
        """Whether the project had this file before the agent's work. None if that cannot be told."""
        if place.full in self.created or step.change == "create":
            return False
        return True if step.removed or step.change else None

    def text(self, place: Place) -> str:
        """What a file holds now, or "" if that is not known."""
        return ""
