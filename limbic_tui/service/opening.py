"""What every front end does before its first verb."""

import contextlib
import os

from limbic_tui.hook.repo import checkout, locate
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import Project
from limbic_tui.store.home import Home

_INHERITED = ("ledger.jsonl", "live-ledger.jsonl", "corpus/labels.jsonl")
HEAD = 200  # bytes of a rule file in which ours has its version


def opened(home: Home) -> Home:
    """Takes in what the Node limbic left in this home, and the rules of the repository that limbic runs in."""
    left = {name: os.stat(path).st_size for name in _INHERITED if (path := home.path / name).is_file()}
    if left != home.load("inherited", dict[str, int], {}) or _unversioned_rule(home):
        from limbic_tui.service.inherit import inherit

        inherit(home, left)
    # The working folder may be gone, and a home that is read-only, as in CI, must still be readable.
    with contextlib.suppress(OSError, LimbicError):
        top = checkout(os.getcwd())[0]
        if top and _has_another_remote(home, top):
            from limbic_tui.service.moving import follow

            follow(home)
        if top and os.path.isdir(os.path.join(top, ".limbic", "rules")):
            from limbic_tui.service.team import receive

            receive(home, top)
    return home


def _has_another_remote(home: Home, top: str) -> bool:
    root, remote = locate(top)
    known = home.load("projects", list[Project], []) if remote else []
    return any(root in project.paths and remote not in project.remotes for project in known)


def _unversioned_rule(home: Home) -> bool:
    for path in home.rules.folder.glob("*.md"):
        with contextlib.suppress(OSError), path.open("rb") as file:
            if b"version:" not in file.read(HEAD):
                return True
    return False
