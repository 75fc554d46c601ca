"""Gives a PowerShell cmdlet a second form: the Unix command that does the same, which is what checks name."""

from __future__ import annotations

from limbic_tui.core.shell.line import Command

# Each Unix program, with the cmdlets and aliases that do its job.
SAME_AS = {
    "cd": "set-location sl chdir cd", "pushd": "push-location pushd", "popd": "pop-location popd",
    "cat": "get-content gc type cat import-csv", "grep": "select-string sls", "echo": "write-output write-host echo",
    "rm": "remove-item ri del erase rd rmdir rm", "cp": "copy-item cpi copy cp",
    "mv": "move-item mi move mv rename-item ren rni", "touch": "new-item ni",
    "tee": "set-content add-content ac out-file tee-object clear-content export-csv tee",
    "curl": "invoke-webrequest iwr invoke-restmethod irm", "kill": "stop-process spps",
    "eval": "invoke-expression iex", "nohup": "start-process saps",
}  # fmt: skip
_PROGRAMS = {name: program for program, names in SAME_AS.items() for name in names.split()}
_SWITCHES = {
    "-recurse": "-r", "-force": "-f", "-whatif": "--dry-run", "-rf": "-rf", "-fr": "-rf", "-append": "", "-raw": "",
    "-nonewline": "", "-passthru": "", "-wait": "", "-nonewwindow": "", "-simplematch": "", "-casesensitive": "",
    "-quiet": "", "-verbose": "", "-noclobber": "", "-allmatches": "", "-usebasicparsing": "",
}  # fmt: skip
# The parameters that hold a file or a text, by the role of their value. The value of any other is dropped.
_ROLES = {
    "-path": "path", "-literalpath": "path", "-filepath": "path", "-uri": "path", "-destination": "target",
    "-newname": "target", "-argumentlist": "target", "-value": "text", "-inputobject": "text", "-pattern": "text",
    "-itemtype": "type", "-outfile": "output",
}  # fmt: skip


def is_cmdlet(word: str) -> bool:
    return "-" in word and word.lower() in _PROGRAMS


def translate(command: Command) -> None:
    """Sets the forms of a cmdlet, and leaves any other command as it is."""
    program = _PROGRAMS.get(command.words[0].lower())
    if not program:
        return
    options, given = _parameters(command.words[1:]) if program != "echo" else ([], {"": command.words[1:]})
    unnamed, paths, text = given.get("", []), given.get("path", []), given.get("text", [])
    if program == "grep":
        operands = text + unnamed + paths
    elif program in ("tee", "touch"):
        operands, text = (paths or unnamed[:1]), text or (unnamed if paths else unnamed[1:])
        command.stdin = "\n".join(text) or command.stdin
        is_folder = "directory" in "".join(given.get("type", [])).lower()
        program = "mkdir" if is_folder else "tee" if command.stdin else program
    else:
        operands = paths + unnamed + given.get("target", [])
    if program == "nohup":
        operands = operands[:1] + " ".join(operands[1:]).split()
    command.outputs += given.get("output", [])
    command.forms = [command.words, [program, *options, *operands]]


def _parameters(words: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The switches as Unix options, and the values by role. A parameter may be cut short, and have any case."""
    options: list[str] = []
    given: dict[str, list[str]] = {}
    role = ""
    for word in words:
        if not (word.startswith("-") and word[1:2].isalpha()) or " " in word:
            given.setdefault(role, []).append(word)
            role = ""
            continue
        name, colon, _ = word.lower().partition(":")
        full = next((known for known in (*_ROLES, *_SWITCHES) if known.startswith(name)), name)
        full = "-force" if name == "-f" else full
        if _SWITCHES.get(full):
            options.append(_SWITCHES[full])
        role = "" if colon or full in _SWITCHES else _ROLES.get(full, "other")
    return options, given
