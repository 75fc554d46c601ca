"""Matches words and paths against patterns with * and **, in time that is linear in the text."""

from __future__ import annotations

from limbic_tui.checks.sets import PATHS
from limbic_tui.core.agent_table import WORKTREES

MOST_ANSWERS = 5000  # a session edits the same few files again and again
_answers: dict[tuple[str, str, str, bool], bool] = {}
_WORKTREES = (*WORKTREES, ".worktrees/")


def fits(pattern: str, word: str) -> bool:
    """`*` stands for any characters, and `a|b` for either."""
    if "|" in pattern:
        choices = pattern.split("|")
        if word in choices or "*" not in pattern:
            return word in choices
        return any(fits(choice, word) for choice in choices if "*" in choice)
    if "*" not in pattern:
        return pattern == word
    first, *middle, last = pattern.split("*")
    if not (word.startswith(first) and word.endswith(last) and len(first) + len(last) <= len(word)):
        return False
    at, end = len(first), len(word) - len(last)
    for piece in middle:
        at = word.find(piece, at, end)
        if at < 0:
            return False
        at += len(piece)
    return True


def tidy(path: str) -> str:
    """With forward slashes, and without . and .. parts."""
    path = path.replace("\\", "/")
    if "./" not in path and "//" not in path and not path.endswith((".", "/")):
        return path
    parts: list[str] = []
    for part in path.split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return ("/" if path.startswith("/") else "") + "/".join(parts)


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~", "$HOME", "\\")) or path[1:2] == ":"


class Place:
    """A file: its `full` path, and its path `inside` the project, which is "" for a file outside it.

    It is `elsewhere` if that project is another than the one that the session works in.
    """

    __slots__ = ("elsewhere", "full", "inside")

    def __init__(self, path: str, cwd: str, root: str, *, elsewhere: bool = False) -> None:
        self.elsewhere = elsewhere
        base = cwd if is_absolute(cwd) or not root else f"{root}/{cwd}"
        self.full = full = tidy(path if is_absolute(path) or not base else f"{base}/{path}")
        inside = "" if is_absolute(full) else full
        for top in (tidy(root), tidy(base)):
            start = full[: len(top) + 1]
            if top and (start == top + "/" or (top[1:2] == ":" and start.lower() == top.lower() + "/")):
                inside = full[len(start) :]
                break
        if inside.startswith(_WORKTREES):
            inside = inside.partition("worktrees/")[2].partition("/")[2]
        self.inside = inside

    def __str__(self) -> str:
        return self.full if self.elsewhere else self.inside or self.full

    def among(self, patterns: list[str]) -> bool:
        for pattern in patterns:
            key = (pattern, self.inside, self.full, self.elsewhere)
            answer = _answers.get(key)
            if answer is None:
                if len(_answers) > MOST_ANSWERS:
                    _answers.clear()
                _answers[key] = answer = self._matches(pattern)
            if answer:
                return True
        return False

    def _matches(self, pattern: str) -> bool:
        if pattern in PATHS:
            return bool(self.inside) and PATHS[pattern](self.inside.lower())
        parts = tidy(pattern).lower().split("/")
        if pattern.endswith("/"):
            parts.append("*")
        if parts[0] == "~":  # whose home it was is not known
            return (self.elsewhere or not self.inside) and _follows(["**", *parts[1:]], self.full)
        if pattern.startswith(("/", "./")) or pattern[1:2] == ":":
            # In a project at /app, /app/ means its own top folder of that name, and /app/src/ may mean either.
            top = self.full[: -len(self.inside)] if self.inside else ""
            beyond_root = self.elsewhere or tidy(pattern).count("/") >= top.count("/")
            return (beyond_root and _follows(parts, self.full)) or _follows([*filter(None, parts)], self.inside)
        return _follows(["**", *parts], self.inside)


def _follows(parts: list[str], path: str) -> bool:
    """Whether the parts match the path or one of the folders above it."""
    if not path:
        return False
    names, reached = path.lower().split("/"), [0]
    for part in parts:
        if part == "**":
            reached = list(range(reached[0], len(names) + 1))
        else:
            reached = [at + 1 for at in reached if at < len(names) and _may_be(part, names[at])]
        if not reached:
            return False
    return True


def _may_be(pattern: str, name: str) -> bool:
    """A step's own glob, such as .env*, takes in the name that its stars add nothing to."""
    return fits(pattern, name) or ("*" in name and fits(pattern, name.replace("*", "")))


def expanded(pattern: str) -> list[str]:
    """*.{ts,tsx} is two patterns."""
    start, _, rest = pattern.partition("{")
    choices, closed, end = rest.partition("}")
    if not closed or "," not in choices:
        return [pattern]
    return [start + choice.strip() + end for choice in choices.split(",")]
