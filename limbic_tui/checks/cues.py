"""Works out, once for a check, the texts that `wake` looks for. "" stands for every step of a kind."""

from __future__ import annotations

from limbic_tui.checks import texts
from limbic_tui.checks.commands import PIPE, TOOL, words_of
from limbic_tui.checks.globs import fits
from limbic_tui.checks.schema import Check, acts_of, normal
from limbic_tui.checks.sequence import gates_of
from limbic_tui.checks.sets import COMMANDS, PATHS
from limbic_tui.checks.spelling import programs_spelling
from limbic_tui.core.shell.cmdlets import SAME_AS
from limbic_tui.core.shell.wrappers import PACKAGE_RUNNERS, program

Cues = dict[str, list[str]]


def cues(check: Check, guard: bool = False) -> Cues:
    """A guard is silent until it is broken, so it need not wake at the steps that only lead up to that."""
    check = normal(check)
    found = _BY_KIND[check["kind"]](check)
    if guard and check["kind"] == "content":
        found = {"text": _texts(check["never"]), "write": [""]}
    elif guard and check["kind"] == "path" and "read" not in acts_of(check):
        del found["read"]
    elif guard and check["kind"] in ("branch", "commit"):
        leading = {"status", "diff"} | (set() if check.get("files") else {"add"})
        found["command"] = [cue for cue in found["command"] if cue not in leading]
    if check.get("unless_asked"):
        found["prompt"] = [""]  # every prompt starts or ends the waiver
    return {kind: _fewest(set(pieces)) for kind, pieces in found.items() if pieces}


def _fewest(pieces: set[str]) -> list[str]:
    """A text that has "pytest" has "test" too."""
    return sorted(piece for piece in pieces if not any(other in piece for other in pieces if other != piece))


def _pieces(word: str) -> list[str]:
    return [max(choice.split("*"), key=len).lower() for choice in word.split("|")]


def _shortest(pieces: list[str]) -> int:
    return min(map(len, pieces))


def _commands(patterns: list[str]) -> Cues:
    found: Cues = {"command": [], "tool": []}
    for pattern in [member for entry in patterns for member in COMMANDS.get(entry, (entry,))]:
        first, *rest = words_of(pattern.removeprefix(TOOL).partition(PIPE)[0])
        if pattern.startswith(TOOL):
            found["tool"] += _pieces(first)
        else:
            found["command"] += _command(first, rest[0] if rest else "")
    return found


def _command(first: str, second: str) -> list[str]:
    """The program's name or its subcommand, whichever is longer and so the rarer."""
    if first == "*" and second.startswith("--") and "=" not in second:
        spellers = programs_spelling(second)
        return [*_pieces(second), *spellers, *_cmdlets("|".join(spellers))]
    name = _pieces(first if "|" in first or "=" in first else program(first))
    is_subcommand = second and second[0] != "-" and "/" not in second and not second.startswith("run")
    if (
        is_subcommand
        and "=" not in first
        and first not in PACKAGE_RUNNERS
        and _shortest(_pieces(second)) >= _shortest(name)
    ):
        return _pieces(second) + [runner for runner in PACKAGE_RUNNERS if fits(first, runner)]  # npm i is npm install
    return name + _cmdlets(first)


def _cmdlets(pattern: str) -> list[str]:
    """The names under which PowerShell does what these programs do."""
    return [name + " " for unix, names in SAME_AS.items() if fits(pattern, unix) for name in names.split()]


def _paths(patterns: list[str]) -> list[str]:
    found = []
    for pattern in patterns:
        parts = [""] if pattern in PATHS else pattern.replace("\\", "/").lstrip("~").split("/")
        found += max((_pieces(part.strip(".")) for part in parts), key=_shortest)
    return found


def _texts(patterns: list[str]) -> list[str]:
    return [piece for pattern in patterns for piece in texts.needs(pattern)]


def _sequence(check: Check) -> Cues:
    found = _commands(check["run"] + check["after_run"] + gates_of(check))
    edits = [""] if "edit" in check["before"] else _paths(check["after"] + check["change"])
    return found | {"edit": edits, "write": edits, "stop": [""] if "stop" in check["before"] else []}


def _path(check: Check) -> Cues:
    paths = _paths(check["never"])
    read = paths if "read" in acts_of(check) else []
    return {"edit": paths, "write": paths, "remove": paths, "read": paths, "command": read, "search": read}


def _content(check: Check) -> Cues:
    return {
        "edit": [""] if not check["in"] else _paths(check["in"]),
        "write": [""],
        "read": _paths(check["in"] or [""]),
    }


def _branch(check: Check) -> Cues:
    edits = [""] if "edit" in check["at"] else []
    commits = ["commit", "merge", "cherry-pick", "revert", " am "] if "commit" in check["at"] else []
    return {"command": [*commits, "push", "add", "status", "diff"], "edit": edits, "write": edits}


def _trigger(check: Check) -> Cues:
    paths = _paths(check["path"])
    return _commands(check["command"]) | {
        "edit": paths,
        "write": paths,
        "read": paths,
        "prompt": _texts(check["prompt"]),
    }


_BY_KIND = {
    "sequence": _sequence,
    "command": lambda check: _commands(check["never"]),
    "path": _path,
    "content": _content,
    "branch": _branch,
    "commit": lambda check: {
        "command": ["commit", "stage", "add", "status", "diff"] + (["gh ", "glab"] if "pr" in check["of"] else [])
    },
    "reply": lambda check: {"stop": [""]},
    "trigger": _trigger,
}
