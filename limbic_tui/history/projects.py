"""Lists and finds projects."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from limbic_tui.core import repo
from limbic_tui.core.real_paths import real_path
from limbic_tui.core.repo import slug, within
from limbic_tui.history.sources.first_commit import first_commit
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.places import Places
from limbic_tui.model.project import Project, project_name
from limbic_tui.model.rule import GLOBAL
from limbic_tui.model.session import Session
from limbic_tui.model.text import printable
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home


class Where(NamedTuple):
    """Where a session ran."""

    folder: str
    root: str  # of its repository, if the hook recorded that
    remote: str
    has_branch: bool


class ProjectRow(Struct, frozen=True):
    id: str
    name: str
    remote: str
    folders: tuple[str, ...]
    exists: bool
    sessions: int
    prompts: int
    rules: int
    last: str


def known(home: Home) -> list[Project]:
    return home.load("projects", list[Project], [])


def places(home: Home) -> Places:
    return Places(known(home), first_commit)


def keep(home: Home, found: Places) -> None:
    """Store projects that were looked up. Hold the lock from `places` to here."""
    if list(found.projects.values()) != known(home):
        home.save("projects", list(found.projects.values()))


def projects(home: Home) -> list[ProjectRow]:
    """The known projects, the most recently worked on first."""
    sessions: Counter[str] = Counter()
    prompts: Counter[str] = Counter()
    last: dict[str, str] = {}
    for session in home.ledger.all(Session):
        sessions[session.project] += 1
        prompts[session.project] += session.prompts
        last[session.project] = max(last.get(session.project, ""), session.ended or session.ts)
    rules = Counter(rule.scope for rule in home.rules.all() if rule.status == "accepted")
    rows = [
        ProjectRow(
            p.id,
            project_name(p.id),
            p.remote,
            p.folders,
            os.path.isdir(p.id),
            sessions[p.id],
            prompts[p.id],
            rules[p.id],
            last.get(p.id, ""),
        )
        for p in known(home)
    ]
    return sorted(rows, key=lambda row: (row.last, row.id), reverse=True)


def identify(home: Home) -> None:
    """Note the first commits that are still unknown. git runs outside the lock."""
    asked = places(home)
    asked.identify()
    if list(asked.projects.values()) != known(home):
        with home.lock():
            found = places(home)
            for id in found.projects.keys() & asked.projects.keys():
                found.projects[id] = found.projects[id].also(asked.projects[id])
            keep(home, found)


def resolve(home: Home, wanted: str) -> str:
    """The id of the project that a person means: by a folder in it, its name, or Claude Code's slug for it."""
    return _resolve(places(home), wanted)


def look_up(home: Home, wanted: str) -> Project:
    """As `resolve`, with all that identifies the project. It need not be known, and does not become so."""
    found = places(home)
    return found.projects[_resolve(found, wanted)]


def is_barred(home: Home, wanted: str) -> bool:
    """Whether the person had this project forgotten, and has not resumed it."""
    forgotten = read_forgotten(home)
    return bool(forgotten.bars) and forgotten.has_place(look_up(home, wanted), home.stamp())


def _resolve(found: Places, wanted: str) -> str:
    if project := found.named(wanted):  # its folder may hold another repository by now
        return found.owner(wanted, project.id)
    folder = os.path.abspath(os.path.expanduser(wanted))
    if printable(folder) != folder and not _called(found, wanted):
        raise LimbicError(f"The name of {folder} is not plain UTF-8 text, so no rule can name it.", "Rename it.")
    if os.path.isdir(folder) and (os.path.isabs(wanted) or not _called(found, wanted)):
        return found.project_of(folder)
    matches = _called(found, wanted)
    if not matches and os.path.isabs(os.path.expanduser(wanted)):  # a folder that is gone; a bare word is a slip
        matches = [p.id for p in found.projects.values() if p.repository and within(folder, p.id)]
    if len(matches) > 1:
        raise LimbicError(f"{len(matches)} projects match {wanted!r}.", f"Give the folder: {', '.join(matches)}.")
    if not matches:
        raise LimbicError(f"{wanted!r} is neither a folder nor a known project.", "`limbic projects` lists them.")
    return matches[0]


def _called(found: Places, name: str) -> list[str]:
    return [p.id for p in found.projects.values() if name in (project_name(p.id), *map(slug, (p.id, *p.folders)))]


def register(home: Home, wanted: str) -> str:
    """As `resolve`, and a folder that limbic has not seen yet becomes a known project."""
    with home.lock():
        found = places(home)
        id = _resolve(found, wanted)
        keep(home, found)
    return id


def place_of(scope: str, projects: Sequence[Project]) -> dict[str, Any] | None:
    if scope == GLOBAL:
        return None
    project = next((p for p in projects if scope in (p.id, *p.folders)), Project(scope))
    folders = [os.path.expanduser(folder) for folder in (project.id, *project.folders)]
    real = [real_path(folder) for folder in folders if os.path.isabs(folder)]
    located = [repo.locate(folder) for folder in real if repo.checkout(folder)[0] == folder]
    remotes = list(project.remotes) or [remote for _, remote in located if remote]
    paths = list(dict.fromkeys([*folders, *real, *(root for root, _ in located)]))
    return {"folders": paths, "remotes": remotes, "sought": bool(project.origin) and not located}


def project_at(places: Places, place: Where) -> str:
    return places.project_of(place.folder, root=place.root, remote=place.remote, repository=place.has_branch)
