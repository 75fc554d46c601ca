"""Finds the folders that were clones or worktrees of one repository, where they are gone and git cannot say so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from limbic_tui.model.project import Project, project_name
from limbic_tui.model.session import Session

SHARED_FILES = 3  # edited in both, which make two folders one repository whatever their names


def mains(projects: Sequence[Project], sessions: Iterable[Session]) -> dict[str, str]:
    """For each such folder, the project that stands for it: one that was seen on disk, or else the likely original."""
    edited: dict[str, set[str]] = defaultdict(set)
    for session in sessions:  # a file at the top, such as README.md, is in any repository
        edited[session.project].update(path for path in session.edited if "/" in path.lstrip("."))
    found: dict[str, str] = {}
    kept: list[Project] = []
    for project in sorted(projects, key=lambda each: (not each.seen, len(project_name(each.id)), each.id)):
        alike = (main for main in kept if not project.seen and _one(project, main, edited[project.id], edited[main.id]))
        if main := next(alike, None):
            found[project.id] = main.id
        else:
            kept.append(project)
    return found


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
