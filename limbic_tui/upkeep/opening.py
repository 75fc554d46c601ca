"""What every front end does before its first verb."""

import contextlib
import os
from collections.abc import Callable

from limbic_tui.core.repo import checkout, locate, may_be
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import Project
from limbic_tui.store.documents import FORMAT
from limbic_tui.store.home import Home
from limbic_tui.store.journal import is_unfinished

_INHERITED = ("ledger.jsonl", "live-ledger.jsonl", "corpus/labels.jsonl")
HEAD = 200  # bytes of a rule file in which ours has its version


def opened(home: Home, tell: Callable[[str], object] = lambda note: None) -> Home:
    """Migrates an older home, and takes in what the Node limbic left and the rules of the repository it runs in."""
    if home.format() < FORMAT:
        from limbic_tui.upkeep.migrations import migrate_home  # slow to import, and needed once

        migrate_home(home)
    if is_unfinished(home):
        from limbic_tui.decide.journal import finish  # slow to import, and needed only after a kill

        with contextlib.suppress(LimbicError):  # a home that cannot be written to is read as it is
            finish(home)
    left = {name: os.stat(path).st_size for name in _INHERITED if (path := home.path / name).is_file()}
    if left != home.load("inherited", dict[str, int], {}) or _unversioned_rule(home):
        from limbic_tui.upkeep.inherit import inherit

        if note := inherit(home, left):
            tell(note)
    # The working folder may be gone, and a home that is read-only, as in CI, must still be readable.
    with contextlib.suppress(OSError, LimbicError):
        top = checkout(os.getcwd())[0]
        if top and _is_news(home, top):
            from limbic_tui.upkeep.move_projects import follow

            follow(home, top)
        if top and os.path.isdir(os.path.join(top, ".limbic", "rules")):
            from limbic_tui.decide.team import receive

            receive(home, top)
    return home


def _is_news(home: Home, top: str) -> bool:
    """Whether a known folder has another remote, or an unknown one may hold a project that has no folder here."""
    (root, remote), known = locate(top), home.load("projects", list[Project], [])
    if holders := [project for project in known if root in project.paths]:
        return any(
            (remote and remote not in p.remotes) or (p.key != p.id and p.id != root and _away(p)) for p in holders
        )
    return any((remote in p.remotes or (p.origin and may_be(remote, p.remotes))) and _away(p) for p in known)


def _away(project: Project) -> bool:
    return not os.path.isdir(project.id)


def _unversioned_rule(home: Home) -> bool:
    for path in home.rules.folder.glob("*.md"):
        with contextlib.suppress(OSError), path.open("rb") as file:
            if b"version:" not in file.read(HEAD):
                return True
    return False
