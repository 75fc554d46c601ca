"""The files that one command picks for another, as `find -exec` and `grep -l | xargs` do. They are given as globs."""

from __future__ import annotations

from limbic_tui.core.shell.line import Command
from limbic_tui.core.shell.operands import after_script, operands, values

_LEAVES_OUT = frozenset(("!", "-not", "-prune", "-path", "-ipath", "-regex", "-empty"))
_PLACEHOLDER = "{}"


def listed(words: list[str]) -> list[str]:
    """What a command prints the names of, or nothing if that cannot be told."""
    if words[0] == "find" and _LEAVES_OUT.isdisjoint(words):
        starts = words[1 : next((at for at, word in enumerate(words) if word.startswith("-")), len(words))]
        name = next(iter(values(words, "-name", "-iname")), "*")
        return [f"{start}/{name}" for start in starts]
    if words[0] in ("grep", "rg") and any(word[:1] == "-" and word[1:2] != "-" and "l" in word for word in words):
        names = [glob for glob in values(words, "--include", "-g", "--glob") if glob[:1] != "!"][:1] or ["*"]
        return [f"{start}/{name}" for start in after_script(words) for name in names]
    return operands(words)[1:] if words[:2] == ["git", "ls-files"] else []


def fill_in(command: Command) -> None:
    """Gives the command that find or xargs starts the files that it will get."""
    *outer, words = command.forms
    starter = next((form for form in outer if form[0] in ("find", "xargs")), None)
    if starter is None:
        return
    files = listed(starter if starter[0] == "find" or not command.source else command.source.innermost())
    if starter[0] == "xargs" and _PLACEHOLDER not in words[1:]:
        command.forms[-1] = words + files
    elif files and _PLACEHOLDER in words[1:]:
        at = words.index(_PLACEHOLDER, 1)
        command.forms[-1] = words[:at] + files + words[at + 1 :]
