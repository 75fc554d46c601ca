"""Which of a session's files are the project's own work, and the area that each lies in."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from limbic_tui.checks.globs import Place
from limbic_tui.checks.sets import PATHS, is_kept

TOP = "./"
# Locks, plans, notes and scratch files change along with everything, and so say nothing about anything.
_NOISE = re.compile(
    r"(?i)(?:^|/)(?:plans?|todos?|temp|dist|target|_?bmad-output|thoughts|superpowers|openspec)/|\.(?:lock|sum|log|snap|tmp)$"
    r"|[-.]lock\.\w+$|(?:^|/)(?:claude|agents|gemini|memory|progress|notes|scratch|tasks|todo|handoff)\.(?:md|txt)$"
    r"|plan[^/]*\.md$|(?:^|/)(?:tmp|temp|scratch|debug)[-_][^/]*$"
)
# These folders only hold the real areas.
_HOLDERS = frozenset((
    "src", "lib", "app", "apps", "packages", "crates", "internal", "pkg", "cmd", "services", "plugins", "modules",
    "skills", "custom_components", "backend", "frontend", "Sources",
))  # fmt: skip
DEEPEST = 4
_WORKTREE = re.compile(r"(?<!/\.claude/)worktrees/|/conductor/workspaces/")  # `Place` knows Claude Code's own


class File(NamedTuple):
    name: str
    area: str
    code: bool


def checkout_of(cwd: str, project: str) -> str:
    """The folder that a session's paths start from. A worktree's name is no part of them, and it begins at the top."""
    return cwd if _WORKTREE.search(cwd.replace("\\", "/")) else project


@lru_cache(8192)
def file_at(path: str, cwd: str, root: str, project: str) -> File | None:
    """None for a file outside the project, and for noise."""
    name = Place(path, cwd, root).inside
    if not name or not is_kept(name) or _NOISE.search(name):
        return None
    folders = name.split("/")[:-1]
    own = re.split(r"[\\/]", project)[-1].lower().replace("-", "_")  # as in src/<project>/ and, in Go, cmd/<program>/
    holds = [f in _HOLDERS or f.lower().replace("-", "_") == own or up == "cmd" for up, f in pairwise(["", *folders])]
    depth = [*holds, False].index(False) + 1
    area = "/".join(folders[: min(depth, DEEPEST)]) + "/" if folders else TOP
    return File(name, area, PATHS["<code>"](name))
