"""Sorts a command's words into operands and options, and knows the other ways to write the same."""

from __future__ import annotations

from limbic_tui.checks.globs import fits
from limbic_tui.checks.looking import TEXT_PROGRAMS
from limbic_tui.checks.sets import PATHS
from limbic_tui.core.shell.line import Command
from limbic_tui.core.shell.wrappers import GLOBAL_OPTIONS, PACKAGE_RUNNERS

OPTIONAL_RUN = PACKAGE_RUNNERS | {"mise", "turbo", "composer", "pdm", "lerna"}
_SUBCOMMANDS = {
    "npm": {"i": "install", "t": "test", "add": "install", "un": "uninstall", "rm": "uninstall", "remove": "uninstall"},
    "pnpm": {"i": "install", "t": "test", "rm": "remove"},
    "bun": {"i": "install", "rm": "remove"},
}
# Operands that mean the same wherever they stand, by program.
_SAME_WORDS = {
    "chmod": {"0777": "777", "a+rwx": "777", "a=rwx": "777", "ugo+rwx": "777", "ugo=rwx": "777"},
    "docker": {"remove": "rm"},
}
RESPELLED = OPTIONAL_RUN | set(_SAME_WORDS)  # the programs whose operands `arguments` may spell anew
_USUAL = "-f --force, -r -R --recursive"
# Options that mean the same, by program or by program and subcommand.
_SAME = {
    "rm": _USUAL, "cp": _USUAL, "git": f"{_USUAL}, -A --all", "git commit": "-n --no-verify, -a --all, -s --signoff",
    "git push": "-f --force, -d --delete, -u --set-upstream", "git branch": "-f --force, -d --delete",
    "git rebase": "-i --interactive", "git restore": "-S --staged, -W --worktree",
    "git switch": "-c --create, -f --force --discard-changes",
    "gh pr": "-d --draft, -l --label", "npm": "-g --global, -f --force", "pnpm": "-g --global", "sed": "-i --in-place",
    "docker": "-v --volumes, -f --force, -a --all", "docker-compose": "-v --volumes",
}  # fmt: skip
_SAME_SETS = {name: [group.split() for group in groups.split(",")] for name, groups in _SAME.items()}
# With one of these settings git runs none of its hooks, or not all: it is --no-verify by another road.
_NO_HOOKS = ("HUSKY=0", "HUSKY_SKIP_HOOKS=", "LEFTHOOK=0", "LEFTHOOK=false", "SKIP=", "OVERCOMMIT_DISABLE=")
_HOOKED = ("commit", "push", "merge")
_TEXT_OPTIONS = frozenset(("-m", "-am", "--message", "--body", "--title", "--grep"))
_OPTIONS_END = TEXT_PROGRAMS | {"git", "rm", "cp", "mv"}  # at `--`; other programs pass what follows on
_WHOLE_WORDS = ("-race", "-name", "-run", "-exec", "-type")
_LONGEST_GROUP = 5
_FILE_ENDINGS = (".json", ".lock", ".yaml", ".yml", ".toml", ".txt", "/")


def arguments(form: list[str]) -> tuple[list[str], list[str]]:
    """The operands, with the subcommand by its usual name, and the options as written."""
    name = form[0]
    operands: list[str] = []
    options: list[str] = []
    valued = GLOBAL_OPTIONS.get(name, "").split() if name != "git" else []
    ended = False
    for before, word in zip(form, form[1:], strict=False):  # noqa: RUF007 (itertools is one more import)
        if (before in _TEXT_OPTIONS and name in ("git", "gh")) or before in valued:
            continue
        if word.startswith("-") and len(word) > 1 and (not ended or word.startswith("---")):
            options.append(word)
            ended = ended or (word == "--" and name in _OPTIONS_END)
        elif not (name == "cargo" and word.startswith("+")):
            operands.append(_SAME_WORDS[name].get(word, word) if name in _SAME_WORDS else word)
    if name in OPTIONAL_RUN and len(operands) > 1 and operands[0] in ("run", "run-script"):
        own = name == "bun" and operands[1] in ("test", "build")  # bun has commands of its own by these names
        operands[:2] = [f"run:{operands[1]}" if own else operands[1]]
    elif name in _SUBCOMMANDS and operands:
        operands[0] = "|".join(_SUBCOMMANDS[name].get(choice, choice) for choice in operands[0].split("|"))
    return operands, options


def spellings(form: list[str], options: list[str], command: Command) -> list[str]:
    """The options, each letter of a group, and every option that says the same."""
    found = list(options)
    if form[0] not in ("find", "go"):
        groups = [group for option in options if is_group(group := option.partition(".")[0])]  # -i.bak is -i
        found += ["-" + letter for group in groups for letter in group[1:]]
    if form[0] == "git" and len(form) > 1:
        found += _implied_by_git(form, found, command)
    for same in _SAME_SETS.get(" ".join(form[:2])) or _SAME_SETS.get(form[0], []):
        if any(option in found for option in same):
            found += same
    if form[:2] == ["git", "restore"] and "--worktree" in found:  # alone, --staged leaves the files as they are
        return [option for option in found if option not in ("-S", "--staged")]
    return found


def programs_spelling(pattern: str) -> list[str]:
    """The programs that have another way to write an option that fits the pattern."""
    names = [name for name, groups in _SAME.items() if any(fits(pattern, word.strip(",")) for word in groups.split())]
    return sorted({name.partition(" ")[0] for name in names})


def names_files(form: list[str]) -> bool:
    """Whether a `git checkout` is given files, and so leaves the branch as it is."""
    names = [word for word in form[2:] if not word.startswith("-")]
    if "--" in form or not names or not {"-b", "-B", "--orphan"}.isdisjoint(form):
        return "--" in form
    name = names[0]
    is_file = name.startswith(".") or name.endswith(_FILE_ENDINGS) or PATHS["<code>"](name) or PATHS["<docs>"](name)
    return is_file or len(names) > 1


def is_group(option: str) -> bool:
    """-rf, but not -race or -name, which are whole words."""
    return option[1:].isalpha() and len(option) <= _LONGEST_GROUP and option not in _WHOLE_WORDS


def _implied_by_git(form: list[str], options: list[str], command: Command) -> list[str]:
    implied = []
    settings = command.assigns + command.words[: command.words.index("git") if "git" in command.words else 0]
    moves_hooks = form[-1].startswith("---") and "core.hookspath=" in form[-1].lower()
    if form[1] in _HOOKED and (moves_hooks or any(setting.startswith(_NO_HOOKS) for setting in settings)):
        implied.append("--no-verify")
    if form[1] == "push":  # +main forces that one branch, and :main deletes it
        signs = {word[:1] for word in form[2:]}
        implied += ["--force"] if "+" in signs or "--mirror" in options else []
        implied += ["--delete"] if ":" in signs else []
    elif form[1] == "checkout" and names_files(form) and not {"--ours", "--theirs"} & set(options):
        implied.append("--")
    elif form[1] == "branch" and {"-d", "--delete"} & set(options) and {"-f", "--force"} & set(options):
        implied.append("-D")
    return implied
