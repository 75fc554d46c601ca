"""Finds the folders that were clones or worktrees of one repository, where they are gone and git cannot say so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from limbic_tui.model.project import Project, project_name
from limbic_tui.model.session import Session

SHARED_FILES = 3  # edited in both, which make two folders one repository whatever their names


def mains(projects: Sequence[Project], sessions: Iterable[Session]) -> dict[str, str]:
    """For each such folder, the project that stands for it: one seen on disk, or else the last used but for copies."""
    edited: dict[str, set[str]] = defaultdict(set)
    last_used: dict[str, str] = defaultdict(str)
    for session in sessions:
        last_used[session.project] = max(last_used[session.project], session.ts)
        # A file at the top, such as README.md, is in any repository.
        edited[session.project].update(path for path in session.edited if "/" in path.lstrip("."))
    found: dict[str, str] = {}
    kept: list[Project] = []
    names = {project_name(project.id) for project in projects}
    latest_first = sorted(sorted(projects, key=lambda each: each.id), key=lambda each: last_used[each.id], reverse=True)
    for project in sorted(latest_first, key=lambda each: (not each.seen, _is_named_after(each, names))):
        alike = (main for main in kept if not project.seen and _one(project, main, edited[project.id], edited[main.id]))
        if main := next(alike, None):
            found[project.id] = main.id
        else:
            kept.append(project)
    return found


def _is_named_after(project: Project, names: set[str]) -> bool:
    """As a worktree `shop-coupons` is after `shop`."""
    name = project_name(project.id)
    return any(name[: mark.start()] in names for mark in re.finditer(r"[-_.\d]", name))


def _one(gone: Project, main: Project, edited: set[str], edited_in_main: set[str]) -> bool:
    if gone.remotes and main.remotes:
        return False  # they would be one project already
    shared = len(edited & edited_in_main)
    if shared >= SHARED_FILES and shared >= min(len(edited), len(edited_in_main)) / 10:
        return True
    name, main_name = project_name(gone.id), project_name(main.id)
    siblings = gone.id.removesuffix(name) == main.id.removesuffix(main_name)
    if name == main_name or (siblings and re.match(rf"{re.escape(main_name)}[-_.\d]", name)):
        return bool(shared) or min(len(edited), len(edited_in_main)) < SHARED_FILES
    return siblings and bool(shared) and re.split("[-_.]", name)[0] == re.split("[-_.]", main_name)[0]
