"""Finds and reads the instruction files that an agent loads in a folder."""

from __future__ import annotations

import os

from limbic_tui.core import hook_files, instruction_text, repo
from limbic_tui.core import instruction_places as places
from limbic_tui.core.digest import digest
from limbic_tui.core.instruction_places import project_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence

    from limbic_tui.core.agent_table import Agent

__all__ = ["File", "bytes_of", "fingerprint", "loaded", "project_files"]
FILE_LIMIT = 256_000  # bytes; the agents themselves stop reading far earlier
MAX_FILES = 300
MAX_IMPORT_DEPTH = 5  # as in Claude Code
MEMORY_LINES = 200  # of MEMORY.md, as in Claude Code


class File:
    """`kind` is user (loaded in every project), project, or memory (the agent's own notes). `text` has LF line ends.

    A file that is not loaded `at_start` comes when the agent touches one of its `paths`, which are patterns from the
    session's folder. With none, it is a note that the agent's memory points to, and that it reads when it sees fit.
    """

    __slots__ = ("agents", "at_start", "cut", "kind", "path", "paths", "text")

    def __init__(self, path: str, kind: str, text: str, paths: tuple[str, ...] = ()) -> None:
        self.path = path
        self.kind = kind
        self.text = text
        self.paths = paths
        self.at_start = not paths
        self.cut = False  # the agent loads only `text`, and the file goes on
        self.agents: tuple[str, ...] = ()  # the names of those that load it


def loaded(
    folder: str, env: Mapping[str, str], agents: Iterable[Agent], read: Callable[[str], str], *, later: bool = False
) -> list[File]:
    """The files that these agents load at the start of a session in `folder`, and with `later` all that they may load.

    `read` gives a path's text. Where agents load a file differently, it is given as the one that loads most does.
    """
    found: dict[str, File] = {}
    below = places.subfolders_with_files(folder) if later and folder else []
    for agent in agents:
        for real, file in _Loading(agent, folder, env, read, later=later).files(below).items():
            earlier = found.get(real)
            if earlier is None or (file.at_start, not file.cut) > (earlier.at_start, not earlier.cut):
                found[real] = file
            found[real].agents = (*(earlier.agents if earlier else ()), agent.name)
    return list(found.values())


def bytes_of(path: str) -> bytes:
    """The start of a regular file, or nothing if it cannot be read."""
    return hook_files.read(path, FILE_LIMIT) if os.path.isfile(path) else b""


def fingerprint(found: Iterable[File]) -> str:
    """Changes when the person's instructions do. The agent's memory, which changes by itself, is left out."""
    return digest(*[file.text.encode() for file in found if file.kind != "memory"])


class _Loading:
    """Follows one agent through its files, in the order in which it loads them."""

    def __init__(
        self, agent: Agent, folder: str, env: Mapping[str, str], read: Callable[[str], str], *, later: bool
    ) -> None:
        self.agent, self.folder, self.env, self.read, self.later = agent, folder, env, read, later
        self.excluded = places.exclusions(agent, folder, env)
        self.found: dict[str, File] = {}  # by real path

    def files(self, subfolders: Sequence[str]) -> dict[str, File]:
        agent, own = self.agent, places.user_files(self.agent, self.env)
        for path in own:
            self._add(path, "user")
        for path in places.rule_files(agent.folder(self.env), agent.rules_folder.rpartition("/")[2]):
            self._add(path, "user", is_rule=True)
        if self.folder:
            top = "" if agent.reads_above_checkout else repo.checkout(self.folder)[0] or self.folder
            above = places.down_to(self.folder, top)
            groups = places.preferred_groups(agent, above, own)
            for each in above:
                self._add_folder(each, groups)
            self._cut_to(places.byte_limit(agent, self.env))
            for path in places.memory_files(agent, self.folder, self.env):
                self._add_memory(path)
            for each in subfolders if agent.reads_subfolders else ():
                under = os.path.relpath(each, self.folder).replace(os.sep, "/")
                self._add_folder(each, groups if agent.one_group_below else (), f"/{under}/")
        return self.found

    def _add_folder(self, folder: str, groups: Sequence[Sequence[str]], under: str = "") -> None:
        paths = (under,) if under else ()
        for path in project_files(self.agent, folder, groups):
            self._add(path, "project", paths)
        for path in places.rule_files(folder, self.agent.rules_folder):
            self._add(path, "project", paths, is_rule=True)

    def _add(
        self, path: str, kind: str, paths: tuple[str, ...] = (), depth: int = 0, *, is_rule: bool = False
    ) -> File | None:
        if not os.path.isfile(path) or len(self.found) >= MAX_FILES or places.is_excluded(path, self.excluded):
            return None
        earlier = self.found.get(real := os.path.realpath(path))
        if earlier and (earlier.at_start or (paths and set(paths).issubset(earlier.paths))):
            return None
        text = self.read(path)
        if is_rule and (own := instruction_text.paths_of(text)):
            paths = tuple([_below(paths[0], pattern) for pattern in own]) if paths else own
        if paths and not self.later:
            return None
        if paths and earlier:  # two subfolders import it
            paths = tuple(dict.fromkeys((*earlier.paths, *paths)))
        self.found[real] = file = File(path, kind, text, paths)
        if self.agent.follows_imports and depth < MAX_IMPORT_DEPTH and kind != "memory":
            for name in instruction_text.imports(text):
                self._add(_beside(path, name), kind, paths, depth + 1)
        return file

    def _add_memory(self, path: str) -> None:
        if not (index := self._add(path, "memory")):
            return
        lines = index.text.rstrip("\n").split("\n")
        if len(lines) > MEMORY_LINES:
            index.text, index.cut = "\n".join(lines[:MEMORY_LINES]), True
        for name in instruction_text.links(index.text) if self.later else ():
            linked = _beside(path, name)
            if repo.within(linked, os.path.dirname(path)) and (note := self._add(linked, "memory")):
                note.at_start = False

    def _cut_to(self, limit: int) -> None:
        """Keeps the whole lines among the first so many bytes of the project's files."""
        for file in [file for file in self.found.values() if file.kind == "project"] if limit else ():
            data = file.text.encode()
            if len(data) > limit:
                file.text, file.cut = data[:limit].rpartition(b"\n")[0].decode(), True
            limit = max(limit - len(data), 0)


def _beside(path: str, name: str) -> str:
    return os.path.normpath(os.path.join(os.path.dirname(path), os.path.expanduser(name)))


def _below(subfolder: str, pattern: str) -> str:
    """A pattern of a subfolder's own rules, as seen from the session's folder."""
    return subfolder + (pattern.lstrip("/") if "/" in pattern else f"**/{pattern}")
