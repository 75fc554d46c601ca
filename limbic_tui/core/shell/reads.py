"""The files whose content a command reads, where its words tell. To list or to count a file is not to read it."""

from __future__ import annotations

from limbic_tui.core.shell import scripts
from limbic_tui.core.shell.line import Command, joined
from limbic_tui.core.shell.operands import after_script, operands, values
from limbic_tui.core.shell.writes import is_file

_READERS = (
    "cat tac head tail less more bat batcat nl strings xxd od hexdump base64 cut sort uniq paste column fold rev "
    "diff sdiff comm source . vi vim nvim view nano"
)
READERS = frozenset(_READERS.split())
SEARCHERS = frozenset(("grep", "egrep", "fgrep", "rg", "ag", "sed", "gsed", "awk", "gawk", "jq", "yq", "perl"))
_GIT_READERS = ("show", "diff", "blame", "cat-file")
_NAMES_ONLY = frozenset(("--stat", "--name-only", "--name-status", "--files", "--quiet"))


def read(command: Command) -> list[str]:
    words = command.innermost()
    paths = [joined(command.workdir, path) for path in _named(words) + scripts.opened(command, "read")]
    fed = [] if words[0] == "wc" else [joined(command.folder, path) for path in command.inputs]
    return [path for path in paths + fed if is_file(path)]


def _named(words: list[str]) -> list[str]:
    if not _NAMES_ONLY.isdisjoint(words):
        return []
    if words[0] in READERS:
        return operands(words)
    if words[0] in SEARCHERS:
        return after_script(words) + [glob for glob in values(words, "--include", "--glob", "-g") if glob[:1] != "!"]
    if words[0] in ("cp", "scp"):
        return operands(words)[:-1]
    if words[0] == "git" and words[1:2] and words[1] in _GIT_READERS:  # HEAD:.env, but not :!.env
        return [word.rpartition(":")[2] for word in operands(words)[1:] if not word.startswith(":")]
    return values(words, "if") if words[0] == "dd" else []
