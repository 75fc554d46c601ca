"""Matches a command against a pattern such as `git push --force`."""

from __future__ import annotations

from limbic_tui.checks.globs import fits
from limbic_tui.checks.sets import COMMANDS
from limbic_tui.checks.step import Step
from limbic_tui.checks.syntax import Command, is_assignment, parse
from limbic_tui.checks.wrappers import GLOBAL_OPTIONS, PACKAGE_RUNNERS, program

TOOL = "tool:"
# These take several targets, in any order.
_TARGETS = frozenset(("make", "just", "task", "gradle", "gradlew", "mvn", "mvnw", "rake", "turbo", "nx", "xcodebuild"))
_OPTIONAL_RUN = PACKAGE_RUNNERS | {"mise", "turbo", "composer", "pdm"}
_ALIASES = {"i": "install", "t": "test", "add": "install"}  # in npm
_SAME_OPTION = (("-f", "--force"), ("-r", "-R", "--recursive"), ("-A", "--all"))
_SAME_IN = {"git commit": (("-n", "--no-verify"), ("-a", "--all")), "gh pr": (("-d", "--draft"), ("-l", "--label"))}
_TEXT_OPTIONS = frozenset(("-m", "-am", "--message", "--body", "--title", "--grep"))
_ONLY_ASKS = frozenset(("--help", "--version", "--dry-run", "--collect-only"))
_parsed: dict[str, list[str]] = {}


def words_of(pattern: str) -> list[str]:
    """A pattern's words. `|` is a choice here, not a pipe."""
    if pattern not in _parsed:
        words = pattern.split()
        if "'" in pattern or '"' in pattern:
            found = parse(pattern.replace("|", "\\|"))
            words = found[0].assigns + found[0].words if found else []
        _parsed[pattern] = words
    return _parsed[pattern]


def layer(pattern: str, command: Command) -> int:
    """Which of a command's forms the pattern matches, from the outside in, or -1."""
    if pattern in COMMANDS:
        return max(layer(member, command) for member in COMMANDS[pattern])
    words = words_of(pattern)
    while words and "=" in words[0] and is_assignment(words[0]):
        if not any(fits(words[0], word) for word in command.assigns + command.words):
            return -1
        words = words[1:]
        if not words:
            return 0
    for at, form in enumerate(command.forms):
        if words and _same_program(words[0], form[0]) and _has(words, form):
            return at
    return -1


def runs(patterns: list[str], command: Command) -> bool:
    return any(layer(pattern, command) >= 0 for pattern in patterns)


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


def _same_program(pattern: str, name: str) -> bool:
    """pip is also pip3 and pip3.12."""
    pattern = program(pattern) if "|" not in pattern else pattern
    return fits(pattern, name) or (name.startswith(("pip", "python")) and fits(pattern, name.rstrip("0123456789.")))


def _has(words: list[str], form: list[str]) -> bool:
    operands, options = _arguments(form)
    wanted, wanted_options = _arguments([form[0], *words[1:]])
    if not _ONLY_ASKS.isdisjoint(options) and _ONLY_ASKS.isdisjoint(wanted_options):
        return False
    if not all(_has_option(option, form, options) for option in wanted_options):
        return False
    if wanted and not _may_lead(wanted[0], operands, form):
        return False
    rest = iter(operands)
    return all(any(_same_word(word, operand) for operand in rest) for word in wanted)


def _may_lead(word: str, operands: list[str], form: list[str]) -> bool:
    """A subcommand comes first, so `git stash push` is no `git push`. What follows an option may be its value."""
    if form[0] in _TARGETS or (form[0] not in _OPTIONAL_RUN and (word == "*" or "." in word or "/" in word)):
        return True
    for operand in operands:
        if _same_word(word, operand):
            return True
        before = form[form.index(operand, 1) - 1] if operand in form[1:] else ""
        if form[0] == "git" or not before.startswith("-"):
            return False
    return False


def _same_word(pattern: str, word: str) -> bool:
    return fits(pattern, word) or fits(_bare(pattern), _bare(word))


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
        del operands[0]
    elif form[0] == "npm" and operands:
        operands[0] = _ALIASES.get(operands[0], operands[0])
    return operands, options


def _has_option(wanted: str, form: list[str], options: list[str]) -> bool:
    if "|" in wanted:
        return any(_has_option(choice, form, options) for choice in wanted.split("|"))
    if any(fits(wanted, option) or option.startswith(wanted + "=") for option in options):
        return True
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
