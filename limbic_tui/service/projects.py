"""Lists, finds and merges projects."""

import os
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.hook.repo import slug, within
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.places import Places
from limbic_tui.model.project import Project, project_name
from limbic_tui.model.session import Session
from limbic_tui.model.text import printable
from limbic_tui.store.home import Home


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
    return Places(known(home))


def keep(home: Home, found: Places) -> None:
    """Store projects that were looked up. Hold the lock from `places` to here."""
    if list(found.projects.values()) != known(home):
        home.save("projects", list(found.projects.values()))


def projects(home: Home) -> list[ProjectRow]:
    """Most recently worked on first."""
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


def resolve(home: Home, wanted: str) -> str:
    """The id of the project that a person means: by a folder in it, its name, or Claude Code's slug for it."""
    found = places(home)
    if project := found.named(wanted):
        return project.id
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
        id = resolve(home, wanted)
        found = places(home)
        id = found.project_of(id)
        keep(home, found)
    return id


def merge(home: Home, source: str, target: str) -> str:
    """Make one project part of another. Its rules then hold for the whole, so their measurement starts again."""
    with home.lock():
        source, target = register(home, source), register(home, target)
        if source == target:
            raise LimbicError(f"Both name the same project, {target}.")
        found = places(home)
        found.merge(source, target)
        _move(home, {source: target}, found)
    return target


def settle(home: Home) -> bool:
    """Join the subfolders and worktrees that were read before their repository was known. True if any were."""
    with home.lock():
        found = places(home)
        parts = []
        while stray := found.stray():
            found.merge(*stray)
            parts.append(stray[0])
        if parts:
            _move(home, {part: whole.id for part in parts if (whole := found.named(part))}, found)
    return bool(parts)


def _move(home: Home, moves: dict[str, str], found: Places) -> None:
    """The list of projects is written last, so that a merge which is cut short can be run again."""
    home.ledger.move(moves)
    for rule in home.rules.all():
        if rule.scope in moves:
            home.rules.write(replace(rule, scope=moves[rule.scope]))
    keep(home, found)
