"""The files that a shell line writes, removes or reads, where its words tell."""

from __future__ import annotations

from limbic_tui.core.shell.syntax import Command, joined

MOST_FILES = 500  # of one command; a longer list comes from a glob, which is not expanded here
_READERS = frozenset(("cat", "head", "tail", "less", "more", "bat", "nl", "strings", "xxd", "source", "."))
_WRITERS = frozenset(("tee", "sed", "gsed", "perl", "cp", "mv", "touch", "git"))
_KEEPING = frozenset(("--cached", "--dry-run", "-n"))  # with these, git leaves the file where it is
_SEARCHERS = frozenset(("grep", "rg", "sed", "awk"))


def written(commands: list[Command], at: int) -> list[tuple[str, str]]:
    """(path, the text that is added, or "" if unknown) for redirections, tee, sed -i, cp, mv and touch."""
    command = commands[at]
    words = command.forms[-1] if command.forms else [""]
    if not command.outputs and (words[0] not in _WRITERS or (words[0] == "git" and "mv" not in words)):
        return []
    files = [(path, _printed(command)) for path in command.outputs if not path.startswith("/dev/")]
    if words[:2] == ["git", "mv"]:
        words = words[1:]
    if words[0] == "tee":
        piped = _printed(commands[at - 1]) if at and commands[at - 1].then == "|" else command.stdin
        files += [(path, piped) for path in operands(words)]
    elif words[0] in ("sed", "gsed", "perl") and any(map(_in_place, words[1:])):
        files += _substituted(words)
    elif words[0] in ("cp", "mv") and len(paths := operands(words)) > 1:
        folder = paths[-1].endswith(("/", "/.")) or paths[-1] == "." or len(paths) > 2
        files += [(f"{paths[-1]}/{path.rpartition('/')[2]}" if folder else paths[-1], "") for path in paths[:-1]]
    elif words[0] == "touch":
        files += [(path, "") for path in operands(words)]
    return [(full, text) for path, text in files[:MOST_FILES] if _known(full := joined(command.folder, path))]


def removed(command: Command) -> list[str]:
    """The files and folders that rm, unlink or `git rm` deletes, or that mv takes away."""
    words = command.forms[-1] if command.forms else [""]
    if words[0] == "git" and _KEEPING.isdisjoint(words):
        words = words[1:] or [""]
    paths = operands(words) if words[0] in ("rm", "unlink") else operands(words)[:-1] if words[0] == "mv" else []
    return [full for path in paths[:MOST_FILES] if _known(full := joined(command.folder, path))]


def read(command: Command) -> list[str]:
    words = command.forms[-1] if command.forms else [""]
    paths = operands(words) if words[0] in _READERS else operands(words)[1:] if words[0] in _SEARCHERS else []
    return [full for path in paths[:MOST_FILES] if _known(full := joined(command.folder, path))]


def operands(words: list[str]) -> list[str]:
    return [word for word in words[1:] if word and not word.startswith("-")]


def _known(path: str) -> bool:
    return "$" not in path.removeprefix("$HOME/") and "{}" not in path and not path.startswith("/dev/")


def _printed(command: Command) -> str:
    words = command.forms[-1] if command.forms else [""]
    if words[0] in ("echo", "printf"):
        return " ".join(operands(words)).replace("\\n", "\n")
    return command.stdin if words[0] in ("cat", "tee") else ""


def _in_place(word: str) -> bool:
    letters = word[1:].partition(".")[0]
    return word.startswith("--in-place") or (word.startswith("-") and letters.rstrip("Ee").endswith("i"))


def _substituted(words: list[str]) -> list[tuple[str, str]]:
    scripts = [words[at + 1] for at in range(len(words) - 1) if words[at] in ("-e", "-pe", "--expression")]
    paths = [word for word in operands(words) if word not in scripts and word != ".bak"]
    if not scripts:
        scripts, paths = paths[:1], paths[1:]
    added = []
    for script in scripts:
        parts = script.split(script[1]) if len(script) > 3 and script[0] == "s" else []
        if len(parts) == 4 and parts[2] not in parts[1]:
            added.append(parts[2])
    return [(path, "\n".join(added)) for path in paths]
