"""Matches a command against a pattern such as `git push --force`."""

from __future__ import annotations

from limbic_tui.checks.globs import fits
from limbic_tui.checks.sets import COMMANDS
from limbic_tui.core.shell.syntax import Command, is_assignment, parse
from limbic_tui.core.shell.wrappers import GLOBAL_OPTIONS, PACKAGE_RUNNERS, program, subcommand_first
from limbic_tui.core.step import Step

Head = tuple[str, ...]  # how a command begins: its subcommand or "", then the program of each form
TOOL = "tool:"
# These take several targets, in any order.
_TARGETS = frozenset(("make", "just", "task", "gradle", "gradlew", "mvn", "mvnw", "rake", "turbo", "nx", "xcodebuild"))
_OPTIONAL_RUN = PACKAGE_RUNNERS | {"mise", "turbo", "composer", "pdm"}
# With these, a plain second word is the first operand as it stands.
_BY_SUBCOMMAND = frozenset(("git", "gh", "cargo", "go", "docker", "uv"))
_ALIASES = {"i": "install", "t": "test", "add": "install"}  # in npm
_SAME_OPTION = (("-f", "--force"), ("-r", "-R", "--recursive"), ("-A", "--all"))
_SAME_IN = {"git commit": (("-n", "--no-verify"), ("-a", "--all")), "gh pr": (("-d", "--draft"), ("-l", "--label"))}
_TEXT_OPTIONS = frozenset(("-m", "-am", "--message", "--body", "--title", "--grep"))
_MOST_VALUES = 8  # of options before a subcommand
_MOST_BEGINNINGS = 20_000
_ONLY_ASKS = frozenset(("--help", "--version", "--dry-run", "--collect-only"))


class _Pattern:
    """A pattern taken apart once. `names` are the programs that it can match, or None where that takes a `*`."""

    __slots__ = ("assigns", "names", "program", "rest")

    def __init__(self, pattern: str) -> None:
        words = words_of(pattern)
        count = next((at for at, word in enumerate(words) if not is_assignment(word)), len(words))
        self.assigns = words[:count]
        first, *self.rest = subcommand_first(words[count:] or ["*"])
        self.program = first if "|" in first else program(first)
        self.names = None if "*" in self.program else frozenset(self.program.split("|"))

    def takes(self, name: str) -> bool:
        bare = name.rstrip("0123456789.") if name.startswith(("pip", "python")) else name  # pip is also pip3.12
        return fits(self.program, name) if self.names is None else name in self.names or bare in self.names

    def layer(self, command: Command) -> int:
        for at, form in enumerate(command.forms):
            if self.takes(form[0]) and _has(self.rest, form):
                given = command.assigns + command.words
                return at if all(any(fits(wanted, word) for word in given) for wanted in self.assigns) else -1
        return -1


_parsed: dict[str, list[_Pattern]] = {}
# By a pattern and how a command begins: the members that such a command could match. For most it is none.
_possible: dict[tuple[str, Head], list[_Pattern]] = {}


def words_of(pattern: str) -> list[str]:
    """A pattern's words. `|` is a choice here, not a pipe."""
    if "'" not in pattern and '"' not in pattern:
        return pattern.split()
    found = parse(pattern.replace("|", "\\|"))
    return [word.replace("\\|", "|") for word in found[0].assigns + found[0].words] if found else []


def layer(pattern: str, command: Command) -> int:
    """Which of a command's forms the pattern matches, from the outside in, or -1."""
    head = command.head or head_of(command)
    members = _possible.get((pattern, head))
    for member in _members(pattern, head) if members is None else members:
        if (at := member.layer(command)) >= 0:
            return at
    return -1


def head_of(command: Command) -> Head:
    forms = command.forms
    if len(forms) != 1:
        command.head = ("", *[form[0] for form in forms])
    else:
        form = forms[0]
        command.head = (form[1] if len(form) > 1 and form[0] in _BY_SUBCOMMAND else "", form[0])
    return command.head


def may_run(pattern: str, head: Head) -> bool:
    """False if the pattern matches no command that begins so."""
    return bool(_members(pattern, head))


def _members(pattern: str, head: Head) -> list[_Pattern]:
    second, *names = head
    if pattern not in _parsed:
        _parsed[pattern] = [] if pattern.startswith(TOOL) else [*map(_Pattern, COMMANDS.get(pattern, (pattern,)))]
    found = [member for member in _parsed[pattern] if any(map(member.takes, names))]
    if second.isalpha():
        found = [member for member in found if _may_begin(member.rest, [names[0], second])]
    if len(_possible) >= _MOST_BEGINNINGS:
        _possible.clear()
    _possible[pattern, head] = found
    return found


def _may_begin(words: list[str], start: list[str]) -> bool:
    wanted = _arguments([start[0], *words])[0]
    return not wanted or _may_lead(wanted[0], start[1:], start)


def runs(patterns: list[str], command: Command) -> bool:
    for pattern in patterns:  # noqa: SIM110 (a generator here doubles the time of a backtest)
        if layer(pattern, command) >= 0:
            return True
    return False


def calls(patterns: list[str], step: Step) -> bool:
    """Whether a `tool:` pattern names this tool call."""
    for pattern in patterns:
        if pattern.startswith(TOOL):
            name, _, given = pattern[len(TOOL) :].lower().partition(" ")
            said = f"{step.command} {step.text if step.kind == 'agent' else ''}".lower()
            if fits(name, step.tool.lower()) and any(fits(f"*{choice}*", said) for choice in given.split("|")):
                return True
    return False


def has_option(option: str, form: list[str]) -> bool:
    return _has_option(option, form, _arguments(form)[1])


def _has(words: list[str], form: list[str]) -> bool:
    if words and words[0].isalpha() and form[0] != "npm" and words[0] != "run" and words[0] not in " ".join(form):
        return False  # the commonest case by far, and it needs no sorting of the words
    operands, options = _arguments(form)
    wanted, wanted_options = _arguments([form[0], *words]) if words else ([], [])
    if not _ONLY_ASKS.isdisjoint(options) and _ONLY_ASKS.isdisjoint(wanted_options):
        return False
    if wanted and not _may_lead(wanted[0], operands, form):
        return False
    rest = iter(operands)
    in_order = all(any(_same_word(word, operand) for operand in rest) for word in wanted)
    return in_order and all(_has_option(option, form, options) for option in wanted_options)


def _may_lead(word: str, operands: list[str], form: list[str]) -> bool:
    """A subcommand comes first, so `git stash push` is no `git push`. What follows an option may be its value."""
    if form[0] in _TARGETS or (form[0] not in _OPTIONAL_RUN and (word == "*" or "." in word or "/" in word)):
        return True
    for operand in operands[:_MOST_VALUES]:
        if _same_word(word, operand):
            return True
        before = form[form.index(operand, 1) - 1] if operand in form[1:] else ""
        if form[0] == "git" or not before.startswith("-"):
            return False
    return False


def _same_word(pattern: str, word: str) -> bool:
    return fits(pattern, word) or (("/" in pattern or "/" in word) and fits(_bare(pattern), _bare(word)))


def _bare(path: str) -> str:
    return path.removeprefix("./").rstrip("/") or path.rstrip("/") or path


def _arguments(form: list[str]) -> tuple[list[str], list[str]]:
    operands, options = [], []
    valued = GLOBAL_OPTIONS.get(form[0], "").split() if form[0] != "git" else []
    for before, word in zip(form, form[1:], strict=False):  # noqa: RUF007 (itertools is one more import)
        if (before in _TEXT_OPTIONS and form[0] in ("git", "gh")) or before in valued:
            continue
        if word.startswith("-") and len(word) > 1:
            options.append(word)
        elif not (form[0] == "cargo" and word.startswith("+")):
            operands.append(word)
    if form[0] in _OPTIONAL_RUN and len(operands) > 1 and operands[0] in ("run", "run-script"):
        own = form[0] == "bun" and operands[1] in ("test", "build")  # bun has commands of its own by these names
        operands[:2] = [f"run:{operands[1]}" if own else operands[1]]
    elif form[0] == "npm" and operands:
        operands[0] = _ALIASES.get(operands[0], operands[0])
    return operands, options


def _has_option(wanted: str, form: list[str], options: list[str]) -> bool:
    name, equals, value = wanted.partition("=")
    if equals:  # --title=fix* is also --title "fix: x"
        pairs = [option.partition("=")[::2] for option in options] + list(zip(form, form[1:], strict=False))  # noqa: RUF007
        return any(fits(name, option) and fits(value, given) for option, given in pairs)
    if "|" in wanted:
        return any(_has_option(choice, form, options) for choice in wanted.split("|"))
    if any(fits(wanted, option) or option.startswith(wanted + "=") for option in options):
        return True
    if wanted in ("-f", "--force") and form[:2] == ["git", "push"] and any(word[:1] == "+" for word in form[2:]):
        return True  # +main forces that one branch
    if _is_group(wanted) and len(wanted) > 2:
        return form[0] != "find" and all(_has_option("-" + letter, form, options) for letter in wanted[1:])
    same = _SAME_IN.get(" ".join(form[:2]), _SAME_OPTION if form[0] in ("git", "rm", "cp") else ())
    for spelling in next((names for names in same if wanted in names), (wanted,)):
        grouped = len(spelling) == 2 and form[0] not in ("find", "go")
        if spelling in options or (grouped and any(_is_group(o) and spelling[1] in o for o in options)):
            return True
    return False


def _is_group(option: str) -> bool:
    """-rf, but not -race or -name, which are whole words."""
    return option[1:].isalpha() and len(option) <= 5 and option not in ("-race", "-name", "-run", "-exec", "-type")
