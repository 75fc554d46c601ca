"""Tells a command that only looks, or rehearses, from one that does the thing."""

from __future__ import annotations

# Their arguments are text to show or to look for, so an option among them is only mentioned.
TEXT_PROGRAMS = frozenset(("echo", "printf", "grep", "egrep", "fgrep", "rg", "ag", "sed", "awk", "man", "cat", "find"))
_GIT_SEARCHES = ("log", "grep", "show", "diff")

_ASKS = frozenset(("--help", "-help", "--version", "--dry-run", "--dryrun", "--collect-only", "--listTests", "-WhatIf"))
# The options with which one program, or one subcommand, only says what it would do.
_REHEARSALS = {
    "git push": "-n", "git clean": "-n", "git add": "-n", "git rm": "-n", "git mv": "-n", "git apply": "--check --stat",
    "make": "-n --just-print", "just": "-n --list --show", "rsync": "-n", "pytest": "--co --fixtures --markers",
    "cargo test": "--no-run --list", "cargo publish": "-n", "playwright test": "--list", "go test": "-list",
    "kubectl": "--dry-run=client --dry-run=server", "helm": "--dry-run=client --dry-run=server", "sudo": "-l",
    "apt": "-s --simulate", "apt-get": "-s --simulate", "turbo": "--dry --dry=json --dry-run=json",
    "ansible-playbook": "--check --syntax-check", "alembic": "--sql", "artisan": "--pretend", "kill": "-0 -l",
}  # fmt: skip
# These answer a bare -v, `version` or `help` and do nothing else.
_ABOUT_ITSELF = "npm npx pnpm yarn bun node pip pip3 git gh docker docker-compose kubectl helm terraform go cargo tsc"
_SELF_WORDS = (["-v"], ["-V"], ["-version"], ["version"])
_H_IS_NO_HELP = frozenset(("ls", "du", "df", "sort", "free", "grep", "ln", "tree", "shutdown"))

_PACKAGES = "ls list view info show outdated why explain search whoami root bin prefix"
# For a command, the words after it with which it only looks. "-" stands for no operand at all.
_LOOKS = {
    "git stash": "list show", "git tag": "- -l --list --contains --points-at --verify", "git worktree": "list",
    "git branch": "- -l --list --contains --merged --no-merged", "git remote": "- show get-url",
    "git config": "get list --get --get-all --get-regexp --list -l", "git submodule": "- status summary",
    "git rebase": "--show-current-patch --abort --quit", "git merge": "--abort --quit", "git reflog": "- show",
    "git cherry-pick": "--abort --quit", "git revert": "--abort --quit", "crontab": "-l",
    "npm": _PACKAGES, "pnpm": _PACKAGES, "yarn": _PACKAGES, "pip": "list show freeze check index search",
    "gh release": "list view", "gh pr": "list view status diff checks", "gh issue": "list view status",
    "terraform state": "list show", "prisma migrate": "status diff", "kubectl rollout": "status history",
}  # fmt: skip


def rehearses(form: list[str], options: list[str]) -> bool:
    """Whether the command only describes itself, or what it would do."""
    name, rest = form[0], form[1:]
    own = _REHEARSALS.get(" ".join(form[:2])) or _REHEARSALS.get(name, "")
    if any(option in _ASKS for option in options) or any(option in options for option in own.split()):
        return True
    if rest == ["-V"] or (rest[-1:] == ["-h"] and "-h" in options and name not in _H_IS_NO_HELP):
        return True
    return (rest in _SELF_WORDS or rest[:1] == ["help"]) and name in _ABOUT_ITSELF.split()


def only_looks(named: list[str], operands: list[str], options: list[str]) -> bool:
    """`named` is the program and the subcommand that a ban names, and `operands` are what follows those."""
    words = _LOOKS.get(" ".join(named).rstrip("0123456789."), "").split()
    if named == ["npm"] and operands[:2] in (["config", "get"], ["config", "list"]):
        return True
    return (operands[0] if operands else "-") in words or any(option in words for option in options)


def only_mentions(form: list[str]) -> bool:
    return form[0] in TEXT_PROGRAMS or (form[0] == "git" and form[1:2] != [] and form[1] in _GIT_SEARCHES)
