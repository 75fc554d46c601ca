"""A repository, with every folder that is known to belong to it."""

import re

from msgspec import Struct


class Project(Struct, frozen=True, omit_defaults=True):
    """`id` is the repository's main folder where it was first seen."""

    id: str
    remote: str = ""  # host and path of its origin, which name it on any machine
    folders: tuple[str, ...] = ()  # other clones, worktrees that are gone, and projects merged into it
    repository: bool = False  # known to be under git, so that its subfolders belong to it
    seen: bool = False  # its folder was found on disk, and not only inferred from a transcript
    origin: str = ""  # its first commit, which names a repository that has no remote


def project_name(project: str) -> str:
    """The last part of a project's id, for display. The path may come from another system."""
    return re.split(r"[\\/]", project.rstrip("\\/"))[-1] or project or "unknown"
