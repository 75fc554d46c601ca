"""Tells a program's operands from its options and their values."""

from __future__ import annotations

_SEARCH = "-e -f -A -B -C -m -g -t -T --regexp --file --glob --type --include --exclude --exclude-dir --max-count"
# The options that take the next word as their value, for the programs whose operands are files.
_VALUED = {
    "grep": _SEARCH, "egrep": _SEARCH, "fgrep": _SEARCH, "rg": _SEARCH, "ag": "-A -B -C -G --ignore",
    "sed": "-e -f --expression", "gsed": "-e -f --expression", "perl": "-e -pe -E -ne", "awk": "-F -v -f -i",
    "gawk": "-F -v -f -i", "head": "-n -c", "tail": "-n -c", "cut": "-d -f -c", "sort": "-o -k -t",
    "touch": "-r -d -t", "truncate": "-s -r", "cp": "-t", "mv": "-t", "install": "-m -o -g -t",
    "rsync": "-e --exclude --include --exclude-from", "diff": "-x --exclude", "patch": "-i -p -d",
    "prettier": "--config --ignore-path", "eslint": "-c --config --ignore-pattern", "black": "--exclude --config",
    "ruff": "--exclude --config --select --ignore", "git": "-s --source -e -S -G -m -n --grep",
}  # fmt: skip
# These take a pattern or a script first, unless one of these options gives it.
_SCRIPT_OPTIONS = frozenset(("-e", "-f", "-pe", "-ne", "--regexp", "--file", "--expression"))


def operands(words: list[str]) -> list[str]:
    valued = _VALUED.get(words[0], "").split()
    found: list[str] = []
    rest = iter(words[1:])
    for word in rest:
        if word == "--":
            found += rest
        elif word in valued:
            next(rest, "")
        elif word and not word.startswith("-"):
            found.append(word)
    return found


def after_script(words: list[str]) -> list[str]:
    """The files of a program such as grep or sed, whose first operand is a pattern or a script."""
    found = operands(words)
    if "" in words and not words[0].endswith("sed"):  # an empty pattern; to sed it is the ending of no backup
        return found
    return found[1:] if _SCRIPT_OPTIONS.isdisjoint(words) or words[0] in ("jq", "yq") else found


def values(words: list[str], *names: str) -> list[str]:
    """What these options are given, as `-o x` or `--output=x`."""
    found = [words[at + 1] for at in range(1, len(words) - 1) if words[at] in names]
    return found + [value for name, _, value in (word.partition("=") for word in words) if value and name in names]
