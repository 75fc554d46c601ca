"""Finds the repository that a folder belongs to, by reading `.git` and never running git."""

from __future__ import annotations

import os

from limbic_tui.core.real_paths import real_path

SLUG_LIMIT = 200


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return file.read(1 << 20).decode("utf-8", "replace").strip()
    except (OSError, ValueError):
        return ""


def checkout(folder: str) -> tuple[str, str]:
    """The top of the work tree around a folder, and that tree's git folder. Both are "" outside a repository."""
    while True:
        dot = os.path.join(folder, ".git")
        if os.path.isdir(dot):
            return folder, dot
        link = _read(dot)
        if link.startswith("gitdir:"):
            return folder, os.path.normpath(os.path.join(folder, link[7:].strip()))
        above = os.path.dirname(folder)
        if above == folder or not above:
            return "", ""
        folder = above


def locate(folder: str) -> tuple[str, str]:
    """The repository's main folder, which all its worktrees share, and its remote. Both are "" outside one."""
    top, git = checkout(real_path(folder))
    if not top:
        return "", ""
    common = _read(os.path.join(git, "commondir"))
    if common:
        git = os.path.normpath(os.path.join(git, common))
        top = os.path.dirname(git) if os.path.basename(git) in (".git", ".bare") else git
    return top, _origin(_read(os.path.join(git, "config")))


def branch(folder: str) -> str:
    head = _read(os.path.join(checkout(folder)[1] or os.devnull, "HEAD"))
    return head[16:] if head.startswith("ref: refs/heads/") else ""


def _origin(config: str) -> str:
    section = ""
    for line in config.splitlines():
        key, _, value = line.strip().partition("=")
        if key.startswith("["):
            section = key
        elif section == '[remote "origin"]' and key.strip() == "url":
            return remote_name(value.strip().strip('"'))
    return ""


def remote_name(url: str) -> str:
    """Host and path, the same over ssh and https, and with no password. A path on this machine names nothing."""
    scheme, separator, rest = url.partition("://")
    if separator:
        host, _, path = rest.partition("/")
    else:
        host, _, path = url.partition(":")
    host = host.rpartition("@")[2].partition(":")[0]
    if scheme == "file" or len(host) < 2 or not path or "/" in host:
        return ""
    return f"{host}/{path.strip('/').removesuffix('.git')}".lower()


def may_be(remote: str, known: list[str] | tuple[str, ...]) -> bool:
    """Whether a repository at a new path can be one with these remotes, so that its first commit is worth a look."""
    return not (remote and known) or remote.rpartition("/")[2] in [other.rpartition("/")[2] for other in known]


def slug(folder: str) -> str:
    """Claude Code's name for a folder under `projects/`. It is lossy, so it only ever narrows a search."""
    units = memoryview(folder.encode("utf-16", "surrogatepass")).cast("H")[1:]  # without the byte-order mark
    name = "".join([chr(unit) if unit < 128 and chr(unit).isalnum() else "-" for unit in units])
    if len(name) <= SLUG_LIMIT:
        return name
    number, digits = 0, ""
    for unit in units:
        number = (number * 31 + unit) & 0xFFFFFFFF
    number = min(number, (1 << 32) - number)
    while number:
        number, digit = divmod(number, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{name[:SLUG_LIMIT]}-{digits}"


def within(path: str, folder: str) -> bool:
    """Whether a path is a folder or lies under it. Either may be written for another system."""
    path, folder = path.replace("\\", "/"), folder.replace("\\", "/").rstrip("/")
    if path[1:2] == ":":  # Windows ignores case
        path, folder = path.lower(), folder.lower()
    return bool(folder) and (path == folder or path.startswith(folder + "/"))
