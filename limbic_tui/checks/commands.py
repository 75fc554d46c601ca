"""Matches a command against a pattern such as `git push --force`."""

from __future__ import annotations

from limbic_tui.checks import looking
from limbic_tui.checks.globs import fits
from limbic_tui.checks.sets import COMMANDS
from limbic_tui.checks.spelling import OPTIONAL_RUN, RESPELLED, arguments, is_group, spellings
from limbic_tui.core.shell.line import Command, is_assignment
from limbic_tui.core.shell.syntax import parse
from limbic_tui.core.shell.wrappers import program, subcommand_first
from limbic_tui.core.step import Step

Head = tuple[str, ...]  # how a command begins: its subcommand or "", then the program of each form
TOOL = "tool:"
PIPE = " | "  # with spaces around it; without them it is a choice
# These take several targets, in any order.
_TARGETS = frozenset(("make", "just", "task", "gradle", "gradlew", "mvn", "mvnw", "rake", "turbo", "nx", "xcodebuild"))
# With these, a plain second word is the first operand as it stands.
_BY_SUBCOMMAND = frozenset(("git", "gh", "cargo", "go", "docker", "uv"))
_MOST_BEGINNINGS = 20_000


class _Pattern:
    """A pattern taken apart once. `names` are the programs that it can match, or None where that takes a `*`."""

    __slots__ = ("assigns", "is_any_with_option", "names", "program", "rest", "source")

    def __init__(self, pattern: str) -> None:
        self.source, _, pattern = pattern.rpartition(PIPE)
        words = words_of(pattern)
        count = next((at for at, word in enumerate(words) if not is_assignment(word)), len(words))
        self.assigns = words[:count]
        first, *self.rest = subcommand_first(words[count:] or ["*"])
        self.program = first if "|" in first else program(first)
        self.names = None if "*" in self.program else frozenset(self.program.split("|"))
        self.is_any_with_option = self.program == "*" and bool(self.rest) and self.rest[0].startswith("-")

    def takes(self, name: str) -> bool:
        bare = name.rstrip("0123456789.") if name.startswith(("pip", "python")) else name  # pip is also pip3.12
        return fits(self.program, name) if self.names is None else name in self.names or bare in self.names

    def layer(self, command: Command, doing: bool) -> int:
        if self.is_any_with_option and looking.only_mentions(command.innermost()):
            return -1
        if self.source and not _is_fed_by(self.source, command):
            return -1
        for at, form in enumerate(command.forms):
            if self.takes(form[0]) and _has(self.rest, form, command, doing):
                given = command.assigns + command.words
                return at if all(any(fits(wanted, word) for word in given) for wanted in self.assigns) else -1
        return -1


def _is_fed_by(pattern: str, command: Command) -> bool:
    source = command.source
    while source and layer(pattern, source) < 0:
        source = source.source
    return source is not None


_parsed: dict[str, list[_Pattern]] = {}
# By a pattern and how a command begins: the members that such a command could match. For most it is none.
_possible: dict[tuple[str, Head], list[_Pattern]] = {}


def words_of(pattern: str) -> list[str]:
    """A pattern's words. `|` is a choice here, not a pipe."""
    if "'" not in pattern and '"' not in pattern:
        return pattern.split()
    found = parse(pattern.replace("|", "\\|"))
    return [word.replace("\\|", "|") for word in found[0].assigns + found[0].words] if found else []


def layer(pattern: str, command: Command, *, doing: bool = False) -> int:
    """Which of a command's forms the pattern matches, from the outside in, or -1.

    With `doing`, a command that only looks is no match, as `git stash list` is none for `git stash`.
    """
    head = command.head or head_of(command)
    members = _possible.get((pattern, head))
    for member in _members(pattern, head) if members is None else members:
        if (at := member.layer(command, doing)) >= 0:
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
    wanted = arguments([start[0], *words])[0]
    return not wanted or _may_lead(wanted[0], start[1:], start)


def runs(patterns: list[str], command: Command, *, doing: bool = False) -> bool:
    for pattern in patterns:  # noqa: SIM110 (a generator here doubles the time of a backtest)
        if layer(pattern, command, doing=doing) >= 0:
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
    return _has_option(option, form, spellings(form, arguments(form)[1], Command()))


def _has(words: list[str], form: list[str], command: Command, doing: bool) -> bool:
    if form[0] == "yarn" and all(word.startswith("--frozen") or word == "--immutable" for word in form[1:]):
        form = [form[0], "install", *form[1:]]
    is_plain = words and words[0].isalpha() and form[0] not in RESPELLED and words[0] != "run"
    if is_plain and words[0] not in " ".join(form):
        return False  # the commonest case by far, and it needs no sorting of the words
    operands, options = arguments(form)
    wanted, wanted_options = arguments([form[0], *words]) if words else ([], [])
    if len(wanted) == 1 and "run" in wanted[0].split("|") and "run" in form and "run" not in operands:
        operands = ["run", *operands]  # `npm run` with no script's name stands for every script
    if wanted and not _may_lead(wanted[0], operands, form):
        return False
    rest = iter(operands)
    if not all(any(_same_word(word, operand) for operand in rest) for word in wanted):
        return False
    options = spellings(form, options, command)
    if looking.rehearses(form, options) and not looking.rehearses([form[0], *words], wanted_options):
        return False
    named = [form[0], *operands[: len(wanted)]]
    if doing and not wanted_options and looking.only_looks(named, operands[len(wanted) :], options):
        return False
    return all(_has_option(option, form, options) for option in wanted_options)


def _may_lead(word: str, operands: list[str], form: list[str]) -> bool:
    """A subcommand comes first, so `git stash push` is no `git push`. What follows an option may be its value."""
    if form[0] in _TARGETS or (form[0] not in OPTIONAL_RUN and (word == "*" or "." in word or "/" in word)):
        return True
    values = {form[at + 1] for at in range(1, len(form) - 1) if form[at].startswith("-") and "=" not in form[at]}
    for operand in operands:
        if _same_word(word, operand):
            return True
        if form[0] == "git" or operand not in values:
            return False
    return False


def _same_word(pattern: str, word: str) -> bool:
    return fits(pattern, word) or (("/" in pattern or "/" in word) and fits(_bare(pattern), _bare(word)))


def _bare(path: str) -> str:
    return path.removeprefix("./").rstrip("/") or path.rstrip("/") or path


def _has_option(wanted: str, form: list[str], options: list[str]) -> bool:
    name, equals, value = wanted.partition("=")
    if equals:  # --title=fix* is also --title "fix: x"
        pairs = [option.partition("=")[::2] for option in options] + list(zip(form, form[1:], strict=False))  # noqa: RUF007
        return any(fits(name, option) and fits(value, given) for option, given in pairs)
    if "|" in wanted:
        return any(_has_option(choice, form, options) for choice in wanted.split("|"))
    if any(fits(wanted, option) or option.startswith(wanted + "=") for option in options):
        return True
    is_several = is_group(wanted) and len(wanted) > 2 and form[0] != "find"
    return is_several and all(f"-{letter}" in options for letter in wanted[1:])
