"""Finds and reads the instruction files that an agent loads in a folder."""

from __future__ import annotations

import os

from limbic_tui.core import repo
from limbic_tui.core.hook_files import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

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


def agent_folder(agent: str, env: Mapping[str, str]) -> str:
    """Where an agent keeps the person's own settings and instructions."""
    user = env.get("USERPROFILE" if os.name == "nt" else "HOME") or os.path.expanduser("~")
    if agent == "gemini":
        return os.path.join(env.get("GEMINI_CLI_HOME") or user, ".gemini")
    if agent == "opencode":
        return os.path.join(env.get("XDG_CONFIG_HOME") or os.path.join(user, ".config"), "opencode")
    named = env.get("CODEX_HOME" if agent == "codex" else "CLAUDE_CONFIG_DIR")
    return os.path.expanduser(named) if named else os.path.join(user, f".{agent}")


def find(folder: str, env: Mapping[str, str], agent: str = "") -> list[File]:
    """The files that this agent loads for a session in `folder`, imports included. With no agent, those of any.

    With no folder, only the person's own files.
    """
    found: dict[str, File] = {}
    for name in [agent] if agent else _PLACES:
        for path, kind in _PLACES.get(name, _claude)(folder, agent_folder(name, env)):
            _add(found, path, kind, MAX_IMPORT_DEPTH if name in ("claude", "gemini") else 0)
    return list(found.values())


def read(path: str) -> str:
    """A file's text, or "" if it cannot be read."""
    data = files.read(path, FILE_LIMIT) if os.path.isfile(path) else b""
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    return data.decode(encoding, "replace").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def fingerprint(found: Iterable[File]) -> str:
    """Changes when the person's instructions do. The agent's memory, which changes by itself, is left out."""
    return files.digest(*[file.text.encode() for file in found if file.kind != "memory"])


def _add(found: dict[str, File], path: str, kind: str, depth: int) -> None:
    if not os.path.isfile(path) or len(found) >= MAX_FILES or (real := os.path.realpath(path)) in found:
        return
    text = read(path)
    found[real] = File(path, kind, "\n".join(text.split("\n")[:MEMORY_LINES]) if kind == "memory" else text)
    for word in text.split() if depth and "@" in text else ():
        if word.startswith("@") and "\0" not in word:
            imported = os.path.join(os.path.dirname(path), os.path.expanduser(word[1:].rstrip(".,;:)")))
            if imported.lower().endswith((".md", ".mdc", ".txt")):
                _add(found, os.path.normpath(imported), kind, depth - 1)


def _down_to(folder: str, top: str = "") -> list[str]:
    """The folders from `top`, or from the root, down to this one."""
    above = os.path.dirname(folder)
    return [*_down_to(above, top), folder] if folder != top and above not in (folder, "") else [folder] * bool(folder)


def _markdown_under(folder: str) -> list[str]:
    walked = os.walk(folder) if os.path.isdir(folder) else ()
    return sorted(os.path.join(top, name) for top, _, names in walked for name in names if name.endswith(".md"))


def _first(folder: str, *names: str) -> list[str]:
    return [path for name in names if os.path.isfile(path := os.path.join(folder, name))][:1]


def _claude(folder: str, own: str) -> list[tuple[str, str]]:
    places = [(path, "user") for path in (os.path.join(own, "CLAUDE.md"), *_markdown_under(os.path.join(own, "rules")))]
    for each in _down_to(folder):
        names = ("CLAUDE.md", os.path.join(".claude", "CLAUDE.md"), "CLAUDE.local.md")
        paths = [path for name in names for path in _first(each, name)] or _first(each, "AGENTS.md")
        places += [(path, "project") for path in (*paths, *_markdown_under(os.path.join(each, ".claude", "rules")))]
    for each in (repo.locate(folder)[0], folder) if folder else ():
        places.append((os.path.join(own, "projects", repo.slug(each), "memory", "MEMORY.md"), "memory"))
    return places


def _in_checkout(folder: str, own: str, *names: str) -> list[tuple[str, str]]:
    folders = _down_to(folder, repo.checkout(folder)[0] or folder) if folder else []
    project = [(path, "project") for each in folders for path in _first(each, *names)]
    return [(path, "user") for path in _first(own, *names)] + project


_PLACES: dict[str, Callable[[str, str], list[tuple[str, str]]]] = {
    "claude": _claude,
    "codex": lambda folder, own: _in_checkout(folder, own, "AGENTS.override.md", "AGENTS.md"),
    "gemini": lambda folder, own: _in_checkout(folder, own, "GEMINI.md"),
    "opencode": lambda folder, own: _in_checkout(folder, own, "AGENTS.md", "CLAUDE.md"),
}
