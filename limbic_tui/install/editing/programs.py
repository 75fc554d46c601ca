"""Finds out, without running it, whether the files that a registered hook starts are still there."""

import os
import re
import shlex
from itertools import pairwise
from typing import Any


def missing_program(hook: dict[str, Any]) -> str:
    """The path of the Python or of limbic's script, if one is gone; or ""."""
    command = str(hook.get("command"))
    try:
        words = [command, *map(str, hook["args"])] if "args" in hook else _words(command)
    except (ValueError, TypeError):
        return ""
    scripts = [word for word in words if word.endswith("entry.py")][:1]
    pythons = [word for word, following in pairwise(words) if following == "-I"][:1]
    return first_missing([*pythons, *scripts])


def first_missing(paths: list[str]) -> str:
    return next((path for path in paths if os.path.isabs(path) and not os.path.isfile(path)), "")


def _words(command: str) -> list[str]:
    if os.name == "nt":  # PowerShell escapes with a backtick, and a backslash is part of a path
        command = re.sub("`(.)", r"\1", command).replace("\\", "/")
    return shlex.split(command)
