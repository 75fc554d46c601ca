"""Splits a shell line into the commands that it runs. A mention in a quote, comment or here-document runs nothing."""

from __future__ import annotations

from limbic_tui.core.shell import wrappers
from limbic_tui.core.shell.quoting import MAX_DEPTH
from limbic_tui.core.shell.syntax import MAX_COMMANDS, Command, parse

__all__ = ["Command", "names", "split"]

MAX_LINE = 200_000  # characters; the longest real lines, here-documents and all, have a fifth of that
# Agents repeat their lines, and a replay asks about each twice: for its names, and for the checks.
MOST_RECENT, LONGEST_RECENT = 3000, 5000
NAME_LIMIT = 24  # a longer word is more likely a key than a subcommand

# How many words after the program still name what it does.
_SUBCOMMANDS = {
    1: "git go cargo make just task pip pip3 poetry bundle rake mix dotnet swift flutter dart gradle gradlew mvn mvnw "
    "kubectl helm terraform brew apt apt-get ruff turbo nx deno composer docker-compose biome prisma playwright zig "
    "golangci-lint pre-commit npm pnpm yarn bun mise uv docker podman bazel hatch pdm tox nox next vite",
    2: "gh glab aws gcloud az",
}
_WORDS = {name: count for count, names_ in _SUBCOMMANDS.items() for name in names_.split()}
_GROUPS = frozenset(("run", "compose", "xtask", "mod", "pip", "tool"))
_PART_OF_NAME = ("uv run", "poetry run", "pipenv run", "pdm run", "hatch run", "bundle exec", "pnpm exec", "npm exec")
_NOT_WORK = frozenset(("cd", "pushd", "popd", "echo", "printf", "true", "false", "export", "set", "test", "exit"))
_recent: dict[str, list[Command]] = {}


def split(line: str) -> list[Command]:
    """In running order, those inside `bash -c` included. Nothing past `MAX_LINE` or `MAX_COMMANDS` is read.

    The result may be shared with other callers, so it is not to be changed.
    """
    found = _recent.get(line)
    if found is None:
        found = []
        _add(found, line[:MAX_LINE], "", 0)
        if len(_recent) >= MOST_RECENT:
            _recent.clear()
        if len(line) <= LONGEST_RECENT:
            _recent[line] = found
    return found


def _add(found: list[Command], line: str, folder: str, depth: int) -> None:
    for command in parse(line, folder, depth):
        if len(found) >= MAX_COMMANDS:
            return
        found.append(command)
        if command.words and wrappers.is_bare(command.words):
            command.forms = [command.words]
            continue
        command.forms = wrappers.forms(command.words)
        inner = wrappers.script(command.forms[-1], command.stdin) if command.forms else ""
        if inner and depth < MAX_DEPTH:
            _add(found, inner, command.folder, depth + 4)  # a whole new reading weighs more than a bracket
            found[-1].then = command.then


def names(line: str) -> list[str]:
    """What a line runs, such as "uv run pytest" and "git commit": no option, path or other argument is kept."""
    return list(dict.fromkeys(filter(None, map(name_of, split(line)))))


def name_of(command: Command) -> str:
    if len(command.forms) == 1 and (first := command.forms[0][0]) not in _WORDS:
        return "" if first in _NOT_WORK or not _is_name(first) else first
    if not command.forms or command.forms[-1][0] in _NOT_WORK or not _is_name(command.forms[-1][0]):
        return ""
    words = command.forms[-1]
    name, wanted = [words[0]], _WORDS.get(words[0], 0)
    for word in words[1:3]:
        if len(name) > wanted or not _is_name(word) or "." in word:
            break
        name.append(word)
        wanted += (word in _GROUPS and words[0] not in ("docker", "podman", "go", "cargo")) or word in (
            "compose",
            "mod",
        )
    return " ".join([*map(_runner, command.forms[:-1]), *name]).strip().replace("  ", " ")


def _runner(form: list[str]) -> str:
    pair = " ".join(form[:2])
    if pair in _PART_OF_NAME:
        return pair
    if form[0].startswith("python") and _is_name(form[0]):
        return f"{form[0]} -m"
    return form[0] if form[0] in ("npx", "bunx", "uvx") else ""


def _is_name(word: str) -> bool:
    if word.isalpha():
        return word.isascii() and word.islower() and len(word) <= NAME_LIMIT
    plain = word.isascii() and word[:1].isalpha() and all(char.isalnum() or char in "-_:.+" for char in word)
    return plain and len(word) <= NAME_LIMIT and word == word.lower() and sum(map(str.isdigit, word)) <= 3
