"""Tells which project a folder belongs to, also when the folder is gone."""

import os
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import filterfalse

from msgspec.structs import replace

from limbic_tui.core.agent_table import TABLE
from limbic_tui.core.real_paths import real_path
from limbic_tui.core.repo import SLUG_LIMIT, locate, slug, within
from limbic_tui.model.project import Project, project_name
from limbic_tui.model.text import printable

_USER = r"(?:(?:[A-Za-z]:)?/(?:Users|home)/[^/]+|/root)"
_AGENTS_POOLS = "|".join(re.escape(agent.worktree_pool) for agent in TABLE.values() if agent.worktree_pool)
# Tools that keep the worktrees of many repositories in one place. The last group is the repository's name.
_POOLS = (
    re.compile(rf"(.*/(?:{_AGENTS_POOLS}))[^/]+/([^/]+)"),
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

    def __init__(self, projects: Iterable[Project], first_commit: Callable[[str], str] = lambda folder: "") -> None:
        """`first_commit` is slow, so it is asked only about a repository that is new or has another remote."""
        self.projects = {project.id: project for project in projects}
        self._first_commit = first_commit
        self._on_disk: dict[str, tuple[str, str]] = {}

    def project_of(self, folder: str, *, root: str = "", remote: str = "", repository: bool = False) -> str:
        """`root` and `remote` are what the hook or transcript recorded; `repository`, whether it named a branch."""
        if not folder and not root:
            return ""
        if not root and folder not in self._on_disk:
            exists = os.path.isabs(folder) and os.path.isdir(folder)
            found, origin = locate(folder) if exists else ("", "")
            self._on_disk[folder] = (found or (real_path(folder) if exists and not repository else ""), origin)
            repository = repository or bool(found)
        if not root:
            root, now = self._on_disk[folder]
            remote = remote if remote and any(remote in p.remotes for p in self.projects.values()) else now or remote
        main, remote = printable(root or inferred(folder)[0]), printable(remote)  # a folder's name can be any bytes
        sighted, holder = Project(main, remote), self.named(main)
        usual = holder and (remote in holder.remotes if remote else not holder.remote) and (holder.seen or not root)
        present = bool(root) and not usual and _is_repository(root, remote)
        if present:
            sighted = replace(sighted, origin=self._first_commit(root))
        project = (holder if usual else self.find(sighted)) or Project(_apart(sighted) if holder else main)
        claims = main not in project.paths and (present or not holder)
        self.projects[project.id] = replace(
            project.also(sighted),
            folders=(*project.folders, main) if claims else project.folders,
            repository=project.repository or repository or bool(remote),
            seen=project.seen or bool(root),
        )
        if present and holder and holder.id not in (project.id, main):
            self.projects[holder.id] = replace(holder, folders=tuple(f for f in holder.folders if f != main))
        return project.id

    def named(self, folder: str) -> Project | None:
        return self.projects.get(folder) or next((p for p in self.projects.values() if folder in p.folders), None)

    def find(self, wanted: Project) -> Project | None:
        """The known project that is the same repository. One at its path comes first, then one with its remote."""
        holder, identity = self.named(wanted.id), wanted.identity
        if holder and holder.identity.same(identity):
            return holder
        if not (wanted.remote or wanted.origin or wanted.folders):
            return None
        same = [project for project in self.projects.values() if project.identity.same(identity)]
        return min(same, key=lambda project: identity.remotes.isdisjoint(project.remotes), default=None)

    def adopt(self, theirs: Project) -> str:
        """The id here of a project from another machine. Two repositories at one path on two machines stay two."""
        id = _apart(theirs) if self.named(theirs.id) else theirs.id
        project = self.find(theirs) or replace(theirs, id=id, folders=tuple(filterfalse(self.named, theirs.folders)))
        self.projects[project.id] = project.also(theirs)
        return project.id

    def folder(self, id: str) -> str:
        """Where a project's repository is on this machine, or ""."""
        project = self.projects[id]
        return next((f for f in project.paths if any(_is_repository(f, r) for r in (*project.remotes, ""))), "")

    def identify(self) -> None:
        """Find the first commits that are still unknown, as that of a repository which had none when it was met."""
        for id, project in self.projects.items():
            if not project.origin and (folder := self.folder(id)):
                self.projects[id] = replace(project, origin=self._first_commit(folder))

    def merge(self, source: str, target: str) -> None:
        old, new = self.projects.pop(source), self.projects[target]
        self.projects[target] = replace(new.also(old), folders=tuple(dict.fromkeys((*new.folders, *old.paths))))

    def misnamed(self) -> tuple[str, str] | None:
        """(id, better id) for a project whose folder holds another repository, or is not on this machine."""
        for project in [project for project in self.projects.values() if project.remote or project.origin]:
            if self.owner(project.id, project.id) != project.id:
                return project.id, _apart(project)
            here = [folder for folder in project.folders if self.owner(folder, "") == project.id]
            if not os.path.isdir(project.id) and (free := [f for f in here if f not in self.projects]):
                return project.id, free[0]
        return None

    def rename(self, old: str, new: str) -> None:
        """Give a project another id. It keeps its old folder if that is gone, since old transcripts name it."""
        project = self.projects.pop(old)
        kept = project.folders if os.path.isdir(old) or old.endswith(")") else project.paths
        self.projects[new] = replace(project, id=new, folders=tuple(f for f in kept if f != new))

    def owner(self, folder: str, otherwise: str) -> str:
        """The project whose repository has its top there now, if any has."""
        is_top = os.path.isabs(folder) and os.path.isdir(os.path.join(folder, ".git")) and locate(folder)[0] == folder
        return self.project_of(folder) if is_top else otherwise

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
            if other is not part and not (part.remote and other.remote and set(part.remotes).isdisjoint(other.remotes))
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


def _is_repository(folder: str, remote: str) -> bool:
    """Whether the folder is now the top of a repository with this remote."""
    return os.path.isabs(folder) and os.path.exists(os.path.join(folder, ".git")) and locate(folder)[1] == remote


def _apart(project: Project) -> str:
    """An id for a project whose folder names another."""
    return f"{project.id} ({project.remote.replace('/', ' ') or project.origin[:8]})"


def _is_home(folder: str) -> bool:
    """Whether it is a user's home folder. Under git, that holds dotfiles, and not the projects below it."""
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
