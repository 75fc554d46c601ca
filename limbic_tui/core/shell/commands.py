"""Splits a shell line into the commands that it runs. A mention in a quote, comment or here-document runs nothing."""

from __future__ import annotations

from limbic_tui.core.shell import syntax, wrappers
from limbic_tui.core.shell.line import (
    MAX_COMMANDS,
    MAX_DEPTH,
    MAX_LINE,
    TOO_DEEP,
    TOO_LONG,
    TOO_MANY,
    UNKNOWN,
    Command,
    Line,
    joined,
)
from limbic_tui.core.shell.operands import operands

__all__ = ["Command", "names", "split"]

SCRIPT_DEPTH = 4  # a whole new reading, as for `bash -c`, weighs as much as this many brackets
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
_recent: dict[tuple[str, bool], Line] = {}


def split(line: str, powershell: bool = False) -> Line:
    """In running order, those inside `bash -c` included.

    The result may be shared with other callers, so it is not to be changed.
    """
    found = _recent.get((line, powershell))
    if found is None:
        found = Line()
        _add(found, _parse(line[:MAX_LINE], "", 0, powershell or _is_only_powershell(line)), 0)
        if len(line) > MAX_LINE:
            found.limit = TOO_LONG
        if len(_recent) >= MOST_RECENT:
            _recent.clear()
        if len(line) <= LONGEST_RECENT:
            _recent[line, powershell] = found
    return found


def _is_only_powershell(line: str) -> bool:
    first = line.lstrip().partition(" ")[0]
    if "-" not in first:
        return first.startswith("$env:")
    from limbic_tui.core.shell.cmdlets import is_cmdlet  # late, as are the other parts that most lines do not need

    return is_cmdlet(first) or first.startswith("$env:")


def _parse(line: str, folder: str, depth: int, is_powershell: bool) -> Line:
    if not is_powershell or "<<" in line.partition("\n")[0]:  # PowerShell has no here-documents
        return syntax.parse(line, folder, depth)
    from limbic_tui.core.shell import powershell  # late, because most hooks never meet it

    return powershell.parse(line, folder, depth)


def _add(found: Line, parsed: Line, depth: int) -> None:
    found.limit = found.limit or parsed.limit
    if parsed.filled:
        found.filled = found.filled | parsed.filled
    for at, command in enumerate(parsed):
        if len(found) >= MAX_COMMANDS:
            found.limit = TOO_MANY
            return
        found.append(command)
        command.filled = found.filled
        if not command.forms and command.words and wrappers.is_bare(command.words):
            command.forms = [command.words]
        elif command.words:
            _unwrap(found, command, depth)
        if at and (parsed[at - 1].then in ("|", "|&") or (UNKNOWN in command.words and _runs_output(command))):
            command.source = parsed[at - 1]
        if len(command.forms) > 1:
            from limbic_tui.core.shell.listing import fill_in

            fill_in(command)


def _runs_output(command: Command) -> bool:
    """Whether a shell is given a substitution as its script."""
    shells = [form for form in command.forms if form[0] in wrappers.SHELLS or form[0] in ("eval", "source", ".")]
    return any(operands(form)[:1] == [UNKNOWN] for form in shells)


def _unwrap(found: Line, command: Command, depth: int) -> None:
    *outer, words = command.forms or [command.words]
    command.forms = outer + wrappers.forms(words)
    if len(command.forms) >= wrappers.MAX_WRAPPERS:
        found.limit = wrappers.TOO_WRAPPED
    for folder in wrappers.folders(words):
        command.workdir = joined(command.workdir, folder)
    form = command.forms[-1]
    script, hosted = wrappers.script(form, command.stdin), wrappers.hosted(form)
    if (script or hosted) and depth >= MAX_DEPTH:
        found.limit = TOO_DEEP
    elif script:
        in_powershell = form[0] in wrappers.WINDOWS_SHELLS or (form[0] == "eval" and bool(outer))
        inner = _parse(script, command.workdir, depth, in_powershell)
        for each in inner:
            each.assigns += command.assigns
        _add(found, inner, depth + SCRIPT_DEPTH)
        found[-1].then = command.then
    elif hosted:
        guest, inside = Command(), Line()
        guest.words = hosted
        _add(inside, Line([guest]), depth + SCRIPT_DEPTH)
        command.hosted, found.limit = tuple(inside), found.limit or inside.limit


def names(line: str) -> list[str]:
    """What a line runs, such as "uv run pytest" and "git commit": no option, path or other argument is kept."""
    return list(dict.fromkeys(filter(None, map(name_of, split(line)))))


def name_of(command: Command) -> str:
    if len(command.forms) == 1 and (first := command.forms[0][0]) not in _WORDS:
        return "" if first in _NOT_WORK or not _is_name(first) else first
    if not command.forms or command.forms[-1][0] in _NOT_WORK or not _is_name(command.forms[-1][0]):
        return ""
    words = command.forms[0] if command.forms[0][0] == "docker-compose" else command.forms[-1]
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
    is_named = form[0] in ("npx", "bunx", "uvx") or (form[0] in wrappers.PACKAGE_RUNNERS and wrappers.runs_tool(form))
    return form[0] if is_named else ""


def _is_name(word: str) -> bool:
    if word.isalpha():
        return word.isascii() and word.islower() and len(word) <= NAME_LIMIT
    plain = word.isascii() and word[:1].isalpha() and all(char.isalnum() or char in "-_:.+" for char in word)
    return plain and len(word) <= NAME_LIMIT and word == word.lower() and sum(map(str.isdigit, word)) <= 3
