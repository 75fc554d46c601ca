"""Which of a session's files are the project's own work, and the area that each lies in."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from limbic_tui.checks.globs import Place, is_absolute, tidy
from limbic_tui.checks.sets import PATHS, is_kept
from limbic_tui.core.agent_table import TABLE, WORKTREES
from limbic_tui.core.repo import within
from limbic_tui.core.shell.commands import split
from limbic_tui.model.project import project_name

TOP = "./"
_INSTRUCTIONS = "|".join(agent.instruction_file.removesuffix(".md") for agent in TABLE.values())
# Locks, plans, notes and scratch files change along with everything, and so say nothing about anything.
_NOISE = re.compile(
    r"(?i)(?:^|/)(?:plans?|todos?|temp|dist|target|_?bmad-output|thoughts|superpowers|openspec)/|\.(?:lock|sum|log|snap|tmp)$"
    rf"|[-.]lock\.\w+$|(?:^|/)(?:{_INSTRUCTIONS}|memory|progress|notes|scratch|tasks|todo|handoff)\.(?:md|txt)$"
    r"|plan[^/]*\.md$|(?:^|/)(?:tmp|temp|scratch|debug)[-_][^/]*$"
)
# These folders only hold the real areas.
_HOLDERS = frozenset((
    "src", "lib", "app", "apps", "packages", "crates", "internal", "pkg", "cmd", "services", "plugins", "modules",
    "skills", "custom_components", "backend", "frontend", "Sources",
))  # fmt: skip
DEEPEST = 4
_HOME = re.compile(r"^(?:~|\$HOME)(?=/)")
_NOT_AN_AGENTS = "".join(f"(?<!/{re.escape(folder)})" for folder in WORKTREES)  # `Place` knows those already
_WORKTREE = re.compile(rf"worktrees/{_NOT_AN_AGENTS}|/conductor/workspaces/")


class File(NamedTuple):
    name: str
    area: str
    code: bool


def checkout_of(cwd: str, project: str) -> str:
    """The folder that a session's paths are relative to: its worktree if it ran in one, else the project."""
    return cwd if _WORKTREE.search(cwd.replace("\\", "/")) else project


def worktrees_in(line: str, cwd: str) -> Iterator[str]:
    """The folders of the worktrees that a shell line adds to the repository at `cwd`. One under ~ loses its start."""
    for command in split(line):
        words, folder = command.words, tidy(Place(command.folder or ".", cwd, "").full)
        if words[:3] == ["git", "worktree", "add"] and within(folder, tidy(cwd)):
            plain = (b for a, b in pairwise(words[2:]) if b[:1] != "-" and a not in ("-b", "-B", "--reason"))
            if path := next(plain, ""):
                yield tidy(_HOME.sub("", path) if is_absolute(path) else f"{folder}/{path}")


def _in_worktree(full: str, project: str, worktrees: tuple[str, ...]) -> str:
    """A file's name in a worktree that the session added, or in a pool that names its project."""
    if folder := next((folder for folder in worktrees if f"{folder}/" in full), ""):
        return full.partition(f"{folder}/")[2]
    if "worktrees/" not in full:
        return ""
    own = re.escape(project_name(project))
    pooled = re.search(rf"/(?:{own}[/._-]+worktrees/[^/]+|\.?worktrees/(?:{own}/[^/]+|[^/]+/{own}))/(.+)", full)
    return pooled[1] if pooled else ""


@lru_cache(8192)
def file_at(path: str, cwd: str, root: str, project: str, worktrees: tuple[str, ...] = ()) -> File | None:
    """A path's name and area within its project.

    None for a file outside the project and its worktrees, and for locks, notes and scratch files.
    """
    place = Place(path, cwd, root)
    name = place.inside or _in_worktree(place.full, project, worktrees)
    if not name or not is_kept(name) or _NOISE.search(name):
        return None
    folders = name.split("/")[:-1]
    own = re.split(r"[\\/]", project)[-1].lower().replace("-", "_")  # as in src/<project>/ and, in Go, cmd/<program>/
    holds = [f in _HOLDERS or f.lower().replace("-", "_") == own or up == "cmd" for up, f in pairwise(["", *folders])]
    depth = [*holds, False].index(False) + 1
    area = "/".join(folders[: min(depth, DEEPEST)]) + "/" if folders else TOP
    return File(name, area, PATHS["<code>"](name))


def kindred(one: str, other: str) -> bool:
    """Whether their names alone tie two files: a file and its test, or `Cart` and `CartRow` in one folder."""
    short, long = sorted(map(stem, (one, other)), key=len)
    return short == long or (
        one.rpartition("/")[0] == other.rpartition("/")[0] and bool(short) and long.startswith(short)
    )


def stem(path: str) -> str:
    return re.sub(r"^test[_-]|[_.-]?(?:tests?|spec)$", "", path.rpartition("/")[2].rpartition(".")[0].lower())


def missing(project: str, files: Iterable[str]) -> tuple[str, ...]:
    """The files that the project no longer has. It names none if the project's folder is not on this machine."""
    gone = tuple(path for path in files if not os.path.exists(os.path.join(project, path)))
    return gone if gone and os.path.isdir(project) else ()
