"""Finds and reads the instruction files that an agent loads in a folder."""

from __future__ import annotations

import os

from limbic_tui.core import hook_files, repo
from limbic_tui.core.digest import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

    from limbic_tui.core.agent_table import Agent

FILE_LIMIT = 256_000  # bytes; the agents themselves stop reading far earlier
MAX_FILES = 100
MAX_IMPORT_DEPTH = 5  # as in Claude Code
MEMORY_LINES = 200  # of MEMORY.md, as in Claude Code


class File:
    """`kind` is user (loaded in every project), project, or memory (the agent's own notes). `text` has LF line ends."""

    __slots__ = ("kind", "path", "text")

    def __init__(self, path: str, kind: str, text: str) -> None:
        self.path = path
        self.kind = kind
        self.text = text


def loaded(folder: str, env: Mapping[str, str], agents: Iterable[Agent], read: Callable[[str], str]) -> list[File]:
    """The files that these agents load for a session in `folder`, imports included. `read` gives a path's text."""
    found: dict[str, File] = {}
    for agent in agents:
        for path, kind in _places(agent, folder, agent.folder(env)):
            _add(found, path, kind, MAX_IMPORT_DEPTH if agent.follows_imports else 0, read)
    return list(found.values())


def project_files(agent: Agent, folder: str) -> list[str]:
    """The files that an agent loads from this very folder, apart from its folder of rules."""
    for group in agent.project_files:
        if paths := _existing(folder, group):
            return paths
    return []


def bytes_of(path: str) -> bytes:
    """The start of a regular file, or nothing if it cannot be read."""
    return hook_files.read(path, FILE_LIMIT) if os.path.isfile(path) else b""


def fingerprint(found: Iterable[File]) -> str:
    """Changes when the person's instructions do. The agent's memory, which changes by itself, is left out."""
    return digest(*[file.text.encode() for file in found if file.kind != "memory"])


def _add(found: dict[str, File], path: str, kind: str, depth: int, read: Callable[[str], str]) -> None:
    if not os.path.isfile(path) or len(found) >= MAX_FILES or (real := os.path.realpath(path)) in found:
        return
    text = read(path)
    found[real] = File(path, kind, "\n".join(text.split("\n")[:MEMORY_LINES]) if kind == "memory" else text)
    for word in text.split() if depth and "@" in text else ():
        if word.startswith("@") and "\0" not in word:
            imported = os.path.join(os.path.dirname(path), os.path.expanduser(word[1:].rstrip(".,;:)")))
            if imported.lower().endswith((".md", ".mdc", ".txt")):
                _add(found, os.path.normpath(imported), kind, depth - 1, read)


def _down_to(folder: str, top: str = "") -> list[str]:
    """The folders from `top`, or from the root, down to this one."""
    above = os.path.dirname(folder)
    return [folder] if folder == top or above in (folder, "") else [*_down_to(above, top), folder]


def _markdown_under(folder: str) -> list[str]:
    walked = os.walk(folder) if os.path.isdir(folder) else ()
    return sorted(os.path.join(top, name) for top, _, names in walked for name in names if name.endswith(".md"))


def _existing(folder: str, names: Iterable[str]) -> list[str]:
    return [path for name in names if os.path.isfile(path := os.path.join(folder, *name.split("/")))]


def _places(agent: Agent, folder: str, own: str) -> list[tuple[str, str]]:
    """Each path with its kind, in the order in which the agent loads them. `own` is the agent's folder."""
    rules = agent.rules_folder.split("/")
    places = [(path, "user") for path in _existing(own, agent.user_files)[:1]]
    if agent.rules_folder:
        places += [(path, "user") for path in _markdown_under(os.path.join(own, rules[-1]))]
    if not folder:
        return places
    for each in _down_to(folder, "" if agent.reads_above_checkout else repo.checkout(folder)[0] or folder):
        places += [(path, "project") for path in project_files(agent, each)]
        if agent.rules_folder:
            places += [(path, "project") for path in _markdown_under(os.path.join(each, *rules))]
    if agent.memory_file:
        names = [agent.memory_file.format(slug=repo.slug(each)) for each in (repo.locate(folder)[0], folder)]
        places += [(path, "memory") for path in _existing(own, names)]
    return places
