"""A repository, with every folder that is known to belong to it, and the one test of whether two are the same."""

import re

from msgspec import Struct
from msgspec.structs import replace


class Identity(Struct, frozen=True, order=True):
    """What a project is recognised by. Its parts are only compared, so hashes of them do as well."""

    remotes: frozenset[str]
    commits: frozenset[str]
    folders: frozenset[str]
    names: frozenset[str]  # the last part of each remote

    def same(self, other: "Identity") -> bool:
        """Whether two projects are one repository.

        With different remotes they must share two of first commit, folder and name, as after a rename or a fork.
        A copy of a template shares only one.
        """
        if self.remotes & other.remotes:
            return True
        related, here = bool(self.commits & other.commits), bool(self.folders & other.folders)
        if self.commits and other.commits and not related:
            return False
        if self.remotes and other.remotes:
            return related + here + bool(self.names & other.names) > 1
        return related or here


class Project(Struct, frozen=True, omit_defaults=True):
    """`id` is the repository's main folder where it was first seen, unless another repository has taken that."""

    id: str
    remote: str = ""  # host and path of its origin, which name it on any machine
    folders: tuple[str, ...] = ()  # other clones, worktrees that are gone, and projects merged into it
    repository: bool = False  # known to be under git, so that its subfolders belong to it
    seen: bool = False  # its folder was found on disk, and not only inferred from a transcript
    origin: str = ""  # its first commit, which names a repository that has no remote
    other_remotes: tuple[str, ...] = ()  # after a rename, of a fork, or of a project merged into it
    other_origins: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Its name on any machine, from which the names of its bank and its retained memories are made."""
        return self.remote or self.origin or self.id

    @property
    def remotes(self) -> tuple[str, ...]:
        return (self.remote, *self.other_remotes) if self.remote else ()

    @property
    def origins(self) -> tuple[str, ...]:
        return (self.origin, *self.other_origins) if self.origin else ()

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.id, *self.folders)

    @property
    def identity(self) -> Identity:
        names = map(project_name, self.remotes)
        return Identity(frozenset(self.remotes), frozenset(self.origins), frozenset(self.paths), frozenset(names))

    def also(self, other: "Project") -> "Project":
        """Known by the other's remotes and first commits as well."""
        remote, *remotes = dict.fromkeys((*self.remotes, *other.remotes)) or ("",)
        origin, *origins = dict.fromkeys((*self.origins, *other.origins)) or ("",)
        return replace(self, remote=remote, origin=origin, other_remotes=tuple(remotes), other_origins=tuple(origins))


def project_name(project: str) -> str:
    """The last part of a project's id, for display. The path may come from another system."""
    return re.split(r"[\\/]", project.rstrip("\\/"))[-1] or project or "unknown"
