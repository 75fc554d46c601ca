"""Tells which project a folder belongs to, also when the folder is gone."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from limbic_tui.hook.repo import SLUG_LIMIT, locate, slug, within
from limbic_tui.model.project import Project, project_name
from limbic_tui.model.text import printable

_USER = r"(?:(?:[A-Za-z]:)?/(?:Users|home)/[^/]+|/root)"
# Tools that keep the worktrees of many repositories in one place. The last group is the repository's name.
_POOLS = (
    re.compile(r"(.*/\.codex/worktrees/)[^/]+/([^/]+)"),
    re.compile(rf"({_USER}/(?:\.[^/]+/)?\.?worktrees/|.*/conductor/workspaces/)([^/]+)(?=/)"),
)
# Worktrees inside a repository or beside it.
_NESTED = re.compile(r"(.+?)(?:/\.[^/]+(?:/.*)?/worktrees|/\.worktrees|[._-]+worktrees)/[^/]")
_HOME = re.compile(rf"(?:{_USER}|[A-Za-z]:)?/?")
_slug = lru_cache(4096)(slug)  # every folder is compared with every other


def inferred(folder: str) -> tuple[str, bool]:
    """The likely main folder for one that is gone, and whether that only stands in for a repository of that name."""
    plain = folder.replace("\\", "/")
    for pool in _POOLS:
        if found := pool.match(plain):
            return folder[: found.end(1)] + found[2], True
    nested = _NESTED.match(plain)
    if nested and not _HOME.fullmatch(nested[1]):
        return folder[: nested.end(1)], False
    return folder.rstrip("\\/") or folder, False


class Places:
    """The known projects, which grow as folders are looked up."""

    def __init__(self, projects: Iterable[Project]) -> None:
        self.projects = {project.id: project for project in projects}
        self._on_disk: dict[str, tuple[str, str]] = {}

    def project_of(self, folder: str, *, root: str = "", remote: str = "", repository: bool = False) -> str:
        """`root` and `remote` are what the hook or transcript recorded; `repository`, whether it named a branch."""
        if not folder and not root:
            return ""
        if not root and folder not in self._on_disk:
            exists = os.path.isabs(folder) and os.path.isdir(folder)
            found, origin = locate(folder) if exists else ("", "")
            self._on_disk[folder] = (found or (os.path.realpath(folder) if exists and not repository else ""), origin)
            repository = repository or bool(found)
        if not root:
            root, remote = self._on_disk[folder][0], self._on_disk[folder][1] or remote
        main, remote = printable(root or inferred(folder)[0]), printable(remote)  # a folder's name can be any bytes
        known = self.named(main) or next((p for p in self.projects.values() if remote and p.remote == remote), None)
        project = known or Project(main)
        self.projects[project.id] = replace(
            project,
            remote=project.remote or remote,
            folders=project.folders if main in (project.id, *project.folders) else (*project.folders, main),
            repository=project.repository or repository or bool(remote),
            seen=project.seen or bool(root),
        )
        return project.id

    def named(self, folder: str) -> Project | None:
        return self.projects.get(folder) or next((p for p in self.projects.values() if folder in p.folders), None)

    def merge(self, source: str, target: str) -> None:
        old, new = self.projects.pop(source), self.projects[target]
        folders = tuple(dict.fromkeys((*new.folders, old.id, *old.folders)))
        self.projects[target] = replace(new, folders=folders, remote=new.remote or old.remote)

    def stray(self) -> tuple[str, str] | None:
        """A project that is only inferred and turns out to be part of another, as (part, whole)."""
        for project in self.projects.values():
            if not project.seen and (whole := self._whole(project)):
                return project.id, whole.id
        return None

    def _whole(self, part: Project) -> Project | None:
        others = [
            other
            for other in self.projects.values()
            if other is not part and not (part.remote and other.remote and part.remote != other.remote)
        ]
        around = [o for o in others if o.repository and within(part.id, o.id) and not _is_home(o.id)]
        if around:
            return max(around, key=lambda other: len(other.id))
        if spelled := [other for other in others if part.id in map(_slug, (other.id, *other.folders))]:
            return spelled[0] if len(spelled) == 1 else None  # the Node limbic knew a project only by its slug
        if not _is_pool(part.id):
            return None
        namesakes = [other for other in others if project_name(other.id) == project_name(part.id)]
        mains = [other for other in namesakes if not _is_pool(other.id)]
        return mains[0] if len(mains) == 1 else None  # with two folders of that name, only the person knows


def _is_home(folder: str) -> bool:
    """A home folder under git holds dotfiles, and not the projects below it."""
    return bool(_HOME.fullmatch(folder.replace("\\", "/")))


def _is_pool(project: str) -> bool:
    return any(pool.match(project.replace("\\", "/") + "/x") for pool in _POOLS)


def unslug(name: str, folder: str = "") -> str:
    """The folder on this machine that has this slug, or ""."""
    if not folder:
        drive = re.match(r"([A-Za-z])--", name) if os.name == "nt" else None
        folder = f"{drive[1]}:\\" if drive else os.sep
    try:
        children = [os.path.join(folder, child) for child in sorted(os.listdir(folder))]
    except OSError:
        return ""
    for child in children:
        if slug(child) == name and os.path.isdir(child):
            return child
    below = (unslug(name, child) for child in children if name.startswith(f"{slug(child)}-"[:SLUG_LIMIT]))
    return next(filter(None, below), "")
