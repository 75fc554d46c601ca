"""Finds on the disk where a step really runs: its repository, its branch, and whether a rule's project is there."""

from __future__ import annotations

import os

from limbic_tui.checks.globs import Place, tidy
from limbic_tui.checks.sites import Checkout, Sites
from limbic_tui.checks.texts import MAX_TEXT
from limbic_tui.core import due, hook_files, repo
from limbic_tui.core.shell.line import is_known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data
    from limbic_tui.core.step import Step

_PLAIN_INDEXES = (b"DIRC\0\0\0\2", b"DIRC\0\0\0\3")  # the versions of git's index that spell each path out


class Disk(Sites):
    """The disk as the rules of one project, or the global ones, see it. `rule` is any one of them.

    `root` is the top of the session's checkout, and `at_home` says whether the rules hold there.
    """

    def __init__(self, rule: Data, root: str, user_folder: str, *, at_home: bool) -> None:
        super().__init__(root)
        self.at_home = at_home
        self.reached = False  # whether a step has named a place in the project, from outside it
        self._rule = rule
        self._user_folder = user_folder
        self._tops: dict[str, str | None] = {}

    def is_in_play(self) -> bool:
        return self.at_home or self.reached

    def place(self, path: str, cwd: str) -> Place:
        place = Place(self._expanded(path), cwd, self.root)
        if not os.path.isabs(place.full):  # written for another system
            return place if self.at_home else Place(place.full, "", "")
        if self.at_home and repo.within(place.full, tidy(self.root)):
            return place
        top = self._project_top(os.path.dirname(place.full)) or ""
        return Place(place.full, top, top, elsewhere=True)

    def holds(self, folder: str, cwd: str) -> bool:
        """A folder that is unknown, or in no repository, counts as the session's."""
        full = self._full(folder, cwd)
        if not full or (self.at_home and repo.within(full, tidy(self.root))):
            return self.at_home
        top = self._project_top(full)
        return top is not None and (bool(top) or self.at_home)

    def checkout(self, folder: str, step: Step, *, may_be_new: bool = False) -> Checkout | None:
        full = self._full(folder, step.cwd)
        if not full or (may_be_new and not os.path.isdir(full)):
            return None
        top = repo.checkout(full)[0]
        return Checkout(top, repo.branch(top)) if top else None

    def existed(self, place: Place, step: Step) -> bool | None:
        """A file that git does not know yet is still the agent's work in progress."""
        top, git = repo.checkout(os.path.dirname(place.full))
        index = hook_files.read(os.path.join(git, "index")) if top else b""
        if not index.startswith(_PLAIN_INDEXES):
            return os.path.lexists(place.full) or bool(step.removed) or "*" in place.full
        name = place.full[len(top) :].lstrip("/").partition("*")[0].encode("utf-8", "replace")
        return name in index if "*" in place.full else name + b"\0" in index or name + b"/" in index

    def text(self, place: Place) -> str:
        return hook_files.read(place.full, MAX_TEXT).decode("utf-8", "replace") if os.path.isfile(place.full) else ""

    def _expanded(self, path: str) -> str:
        first, slash, rest = path.replace("\\", "/").partition("/")
        return self._user_folder + slash + rest if first in ("~", "$HOME") else path

    def _full(self, folder: str, cwd: str) -> str:
        """ "" for a folder that cannot be found on this machine."""
        full = Place(self._expanded(folder or "."), cwd, self.root).full
        return full if is_known(folder) and os.path.isabs(full) else ""

    def _project_top(self, folder: str) -> str | None:
        """The top of the rule's project around a folder; None in another repository, and "" in none."""
        if folder not in self._tops:
            top, project = repo.checkout(folder)[0], self._rule["project"]
            if not due.in_scope([self._rule], folder, *repo.locate(folder)):
                self._tops[folder] = None if top else ""
            else:
                self.reached = True
                plain = [each for each in project["folders"] if repo.within(folder, each)] if project else []
                self._tops[folder] = top or next(iter(plain), "")
        return self._tops[folder]
