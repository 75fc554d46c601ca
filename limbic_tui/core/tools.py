"""Turns a tool call of any agent into steps. The hook and the readers share it, so a check sees the same in both."""

from __future__ import annotations

from limbic_tui.core.agent_table import TABLE
from limbic_tui.core.step import Step

KINDS = {name: kind for agent in TABLE.values() for kind, names in agent.tools.items() for name in names}
_ARGUMENTS: dict[str, tuple[str, ...]] = {}
for _agent in TABLE.values():
    for _part, _names in _agent.arguments.items():
        _ARGUMENTS[_part] = _ARGUMENTS.get(_part, ()) + _names

POWERSHELL = "powershell"
_SHELLS = ("bash", "sh", "zsh", "dash", "fish", "pwsh", "powershell", "cmd")
_PATCH_START = "*** Begin Patch"
_PATCH_FILES = {
    "*** Add File": "create",
    "*** Update File": "edit",
    "*** Delete File": "delete",
    "*** Move to": "create",
}


def steps_of(tool: str, tool_input: dict[str, object]) -> list[Step]:
    """At least one step: a patch gives one for each file. The caller adds id, time, outcome and place."""
    if not isinstance(tool_input, dict):
        return _other(tool)
    kind = KINDS.get(tool.lower())
    if kind == "command":
        return _command(tool, tool_input)
    if kind == "patch":
        return patch_steps(tool, _first(tool_input, "patch")) or _other(tool)
    if kind == "edit":
        edits = tool_input.get("edits")
        if isinstance(edits, list):
            parts = [edit for edit in edits if isinstance(edit, dict)]
            added, removed = ("\n".join([_first(part, side) for part in parts]) for side in ("added", "removed"))
        else:
            added, removed = _first(tool_input, "added"), _first(tool_input, "removed")
        return [Step("edit", tool=tool, path=_first(tool_input, "path"), text=added, removed=removed)]
    if kind == "read":
        return [Step("read", tool=tool, path=_first(tool_input, "path"))]
    if kind == "reads":
        listed = next((given for name in _ARGUMENTS["paths"] if isinstance(given := tool_input.get(name), list)), [])
        return [Step("read", tool=tool, path=path) for path in listed if isinstance(path, str)] or _other(tool)
    if kind == "grep":
        path = "/".join(filter(None, [_first(tool_input, "path"), _first(tool_input, "files")]))
        return [Step("search", tool=tool, command=_first(tool_input, "pattern"), path=path)]
    if kind == "search":
        return [Step("search", tool=tool, command=_first(tool_input, "pattern"), path=_first(tool_input, "path"))]
    if kind == "agent":
        return [Step("agent", tool=tool, command=_first(tool_input, "name"), text=_first(tool_input, "description"))]
    # A skill or a fetch is known by what it invokes. The arguments of any other tool are not a check's.
    return [Step("other", tool=tool, command=_first(tool_input, "name") if kind == "named" else "")]


def patch_steps(tool: str, patch: str) -> list[Step]:
    """One edit for each file of a patch in the `*** Begin Patch` form. A move is an edit of both names."""
    files: list[tuple[str, list[str]]] = []
    changes: dict[str, str] = {}
    for line in patch.replace("\r\n", "\n").split("\n"):
        head, _, path = line.partition(": ")
        if head in _PATCH_FILES:
            files.append((path := path.strip(), []))
            changes[path] = "edit" if path in changes else _PATCH_FILES[head]  # as when it is deleted and added again
        elif line.startswith("*** End Patch"):
            break
        elif files:
            files[-1][1].append(line)
    steps = [diff_step(tool, path, lines) for path, lines in files]
    for step in steps:
        step.change = changes[step.path]
    return steps


def diff_step(tool: str, path: str, lines: list[str]) -> Step:
    """The edit that the lines of a diff's hunks describe."""
    added, removed = ("\n".join([line[1:] for line in lines if line[:1] == sign]) for sign in "+-")
    return Step("edit", tool=tool, path=path, text=added, removed=removed)


def command_argument(tool_input: dict[str, object]) -> object:
    """A shell line or a list of words, as the agent gave it."""
    given = None
    for name in _ARGUMENTS["command"]:
        given = given or tool_input.get(name)
    return given


def _command(tool: str, tool_input: dict[str, object]) -> list[Step]:
    given = command_argument(tool_input)
    line = _shell_line([str(word) for word in given]) if isinstance(given, list) else given
    if not isinstance(line, str):
        return _other(tool)
    # Older Codex models edit files by running `apply_patch` in the shell.
    if line.lstrip().startswith(("apply_patch", "applypatch")) and _PATCH_START in line:
        patch = given[-1] if isinstance(given, list) else line
        return patch_steps(tool, str(patch)) or _other(tool)
    named = str(given[0]) if isinstance(given, list) and given else _first(tool_input, "shell") or tool
    shell = POWERSHELL if _program(named) in ("pwsh", "powershell") else ""
    return [Step("command", tool=tool, command=line, cwd=_first(tool_input, "folder"), shell=shell)]


def _program(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")


def _shell_line(words: list[str]) -> str:
    """`["bash", "-lc", "make test"]` is `make test`; any other list is quoted as a shell would need it."""
    program = _program(words[0]) if words else ""
    if program in _SHELLS and len(words) > 2 and words[-2].lower() in ("-c", "-lc", "-command", "/c"):
        return words[-1]
    return " ".join([_quoted(word) for word in words])


def _quoted(word: str) -> str:
    if word and all(char.isalnum() or char in "@%+=:,./-_" for char in word):
        return word
    return "'" + word.replace("'", "'\"'\"'") + "'"


def _first(fields: dict[str, object], part: str) -> str:
    """The first argument that holds this part of a step, under any agent's name for it."""
    for name in _ARGUMENTS[part]:
        value = fields.get(name)
        if isinstance(value, str):
            return value
    return ""


def _other(tool: str) -> list[Step]:
    return [Step("other", tool=tool)]
