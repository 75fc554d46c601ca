"""Finds on the disk where a step really runs: its repository, its branch, and whether a rule's project is there."""

from __future__ import annotations

import os

from limbic_tui.checks.globs import Place, tidy
from limbic_tui.checks.sites import Checkout, Sites
from limbic_tui.core import due, hook_files, repo
from limbic_tui.core.agent_table import user_folder
from limbic_tui.core.shell.line import is_known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.hook_files.session import SessionFile
    from limbic_tui.core.quick_json import Data
    from limbic_tui.core.step import Step
    from limbic_tui.hook.call import Call

_PLAIN_INDEXES = (b"DIRC\0\0\0\2", b"DIRC\0\0\0\3")  # the versions of git's index that spell each path out


class Base:
    """Where and since when a session works.

    `top` is that of its checkout; `repository` and `remote` are as `repo.locate` gives them.
    """

    def __init__(self, call: Call, record: SessionFile) -> None:
        self.folder = call.cwd
        self.repository, self.remote = repo.locate(call.cwd)
        if not self.repository and (starts := record.all("start")):  # the agent has stepped out of its project
            self.folder, self.repository, self.remote = starts[0]["folder"], starts[0]["root"], starts[0]["remote"]
        self.top = repo.checkout(self.folder)[0] or self.folder
        self.began: float = record.lines[0]["at"] if record.lines else call.now
        self.user_folder = user_folder(call.env)


class Disk(Sites):
    """The disk as the rules of one project, or the global ones, see it. `rule` is any one of them."""

    def __init__(self, rule: Data, base: Base) -> None:
        super().__init__(base.top)
        self.at_home = bool(due.in_scope([rule], base.folder, base.repository, base.remote))  # they hold at the base
        self.reached = False  # a step has named a place in their project, from outside it
        self._rule = rule
        self._base = base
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
        """A file that git does not know, and that has changed since the session began, is the agent's own."""
        if "*" in place.full:
            return True
        if not os.path.exists(place.full):
            return bool(step.removed)
        top, git = repo.checkout(os.path.dirname(place.full))
        index = hook_files.read(os.path.join(git, "index")) if top else b""
        if not index.startswith(_PLAIN_INDEXES) or os.path.getmtime(place.full) < self._base.began:
            return True
        name = place.full[len(top) :].lstrip("/")
        return any((name + end).encode("utf-8", "replace") in index for end in ("\0", "/"))

    def text(self, place: Place) -> str:
        from limbic_tui.checks.texts import MAX_TEXT

        return hook_files.read(place.full, MAX_TEXT).decode("utf-8", "replace") if os.path.isfile(place.full) else ""

    def _expanded(self, path: str) -> str:
        first, slash, rest = path.replace("\\", "/").partition("/")
        return self._base.user_folder + slash + rest if first in ("~", "$HOME") else path

    def _full(self, folder: str, cwd: str) -> str:
        """The whole path, or "" for a folder that cannot be found on this machine."""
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
