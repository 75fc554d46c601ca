"""Finds a failure and what put it right: a test, lint or build that failed and later passed, or a missing command."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.core.shell.commands import names
from limbic_tui.core.step import Step
from limbic_tui.detect.summary import relative
from limbic_tui.model.transcript import Transcript

PATIENCE = 40  # steps after a failure; a pass that comes later says little about what fixed it
LOOK_BACK = 15  # steps in which an earlier pass shows that a change broke it
LINE_READ = 300  # characters of a shell line; what follows is mostly a script or a message
_CHECKS = re.compile(
    r"test|lint|build|check|clippy|spec\b|\b(?:tsc|mypy|pyright|jest|vet|tox|nox|ruff|make|mvn|gradlew?|migrate)\b"
)
_NO_CHECK = ("git", "gh", "test", "rg", "grep", "cat", "ls", "find", "sed", "mkdir", "rm", "cd")
_SETS_UP = re.compile(r"\b(?:install|add|sync|generate|tidy|migrate|up|start|rebuild)\b")
_TEST = re.compile(
    r"--- FAIL: (\w+)|(?:FAILED|ERROR) \S+::(\w+)|(?:FAIL|ERROR): (test\w+)|\btest ([\w:]+) \.\.\. FAILED"
    r"|---- ([\w:]+) stdout|FAIL(?:ED)? +(?:\|\w+\| +)?([\w./-]*(?:test|spec)[\w./-]*\.\w+)\b|(test\w+) FAILED"
    r"|FAILED (test\w+)"
)
# How test runners, compilers and linters sum up a run that failed. The literal spares most searches.
_SUMMARIES = (
    ("failed", re.compile(r"(?m)\b[1-9]\d* failed(?: in |,| \(| \||$)")),
    (" fail", re.compile(r"(?m)^ *[1-9]\d* fail(?:ing)?$")),
    ("FAIL", re.compile(r"(?m)^FAIL\t|BUILD FAILED")),
    ("error", re.compile(
        r"(?m)^Found [1-9]\d* errors?\b(?!.* 0 remaining)"
        r"|^error(?:\[E\d+\]|: (?:could not compile|test failed|script .))"
        r"|\berror TS\d|\([1-9]\d* errors?, |\b[1-9]\d* errors? in \d"
    )),
)  # fmt: skip
_SUITE = re.compile(
    r"(?:FAILED|ERROR) (\S+\.py)\b|FAIL +(?:\|\w+\| +)?([\w./-]+\.(?:test|spec)\.\w+)|\b(\w+_test\.go):\d"
    r"|(?m:^)([\w./-]+\.(?:test|spec)\.\w+):|---- ([\w:]+)::\w+ stdout"
)
_ERROR = re.compile(
    r"(?m)\b(?:[A-Z]\w+(?:Error|Exception)|Error|error(?:\[\w+\]| TS\d+)?|panic|fatal): (?!test failed|could not comp"
    r"|script|Process|recipe|Command fail)[^\n]{8,}|\bE(?:CONN|ADDR|ACCES|NOENT)[A-Z]*\b[^\n]*"
)
_TEST_FILE = re.compile(r"(?i:(?:^|[/_.-])(?:tests?|specs?|e2e|conftest)(?:[/_.-]|$))|Tests?\.")
_WORKTREE = re.compile(r"^\.[\w/]*worktrees/[^/]+/")
_ABSENT = re.compile(r"command not found: ([\w.-]+)|([\w.-]+): (?:command )?not found")


class Episode(NamedTuple):
    """A command that failed, and what made it pass.

    Nothing here is redacted yet. `test` and `error` come from a tool's output. Paths are the project's own.
    """

    command: str  # the name of what failed, such as "uv run pytest"
    failed: Step
    passed: Step
    tries: int  # runs that failed
    test: str = ""
    error: str = ""
    files: tuple[str, ...] = ()  # edited between the last failure and the pass
    ran: tuple[str, ...] = ()  # set-up commands in between, or for a missing command the one that worked
    broke_after: tuple[str, ...] = ()  # edited between an earlier pass and the failure
    missing: bool = False  # the command does not exist on this machine
    own_work: bool = False  # a test, or a file of the fix, had been edited earlier in the session
    suite: str = ""  # the file or module of the test, as its runner names it

    @property
    def subject(self) -> str:
        return self.test or self.error or self.command


def episodes(transcript: Transcript) -> list[Episode]:
    """The failures that were mended, in order. A subagent's steps are followed apart from its parent's."""
    steps = list(transcript.steps())
    found, free = [], dict[tuple[str, str], int]()
    for at in [at for at, step in enumerate(steps) if step.kind == "command" and failing(step)]:
        step = steps[at]
        if absent := "not found" in step.output and _ABSENT.search(step.output.replace("--: not found", "")):
            found += _replaced(absent[1] or absent[2], step, steps[at + 1 : at + 4])
        elif (name := check_in(step.command[:LINE_READ])) and free.get((step.agent, name), 0) <= at:
            later = [each for each in steps[at : at + PATIENCE] if each.agent == step.agent]
            earlier = [each for each in steps[max(at - LOOK_BACK, 0) : at] if each.agent == step.agent]
            if episode := _mended(name, earlier, later, transcript.cwd):
                free[step.agent, name] = steps.index(episode.passed, at)
                written = _edited(steps[:at], transcript.cwd)
                found.append(episode._replace(own_work=any(path in episode.files or is_test(path) for path in written)))
    return found


def failing(step: Step) -> bool:
    """Whether a command failed.

    A pipe into `tail` hides the exit code, so a named test that failed counts too, and so does a summary.
    """
    output = step.output
    if step.outcome == "failed" or ("FAIL" in output and _failed_test(output)):
        return True
    if step.outcome != "ok" or "|" not in step.command:
        return False
    said = [(word, summary) for word, summary in _SUMMARIES if word in output]
    piped = said and _CHECKS.search(step.command, 0, LINE_READ)
    return bool(piped) and any(summary.search(_lines_with(output, word)) for word, summary in said)


def _failed_test(output: str) -> str:
    lines = [line for line in output.split("\n") if "FAIL" in line or "ERROR" in line or "---- " in line]
    found = _TEST.search("\n".join(lines))
    return found[found.lastindex or 0] if found else ""


def _lines_with(output: str, word: str) -> str:
    """The lines of an output that have this word. The patterns are too slow for all of it."""
    return "\n".join([line for line in output.split("\n") if word in line])


def is_test(path: str) -> bool:
    return bool(_TEST_FILE.search(path))


@lru_cache(4096)
def check_in(line: str) -> str:
    """The name of the last test, lint or build in a shell line, or ""."""
    found = names(line) if not line.startswith(("gh ", "sleep ", "rg ", "grep ")) and _CHECKS.search(line) else []
    return next((n for n in reversed(found) if _CHECKS.search(n) and n.partition(" ")[0] not in _NO_CHECK), "")


def _runs(step: Step, name: str) -> bool:
    line = step.command[:LINE_READ]
    return step.kind == "command" and name.rpartition(" ")[2] in line and check_in(line) == name


def _mended(name: str, earlier: Sequence[Step], later: Sequence[Step], cwd: str) -> Episode | None:
    runs = [0]
    for at, step in enumerate(later):
        if at and step.outcome in ("ok", "failed") and _runs(step, name):
            runs.append(at)
            if not failing(step):
                break
    else:
        return None
    tries = len(runs) - 1
    between, output = later[runs[tries - 1] + 1 : runs[tries]], later[runs[tries - 1]].output
    files, ran = _edited(between, cwd), tuple(dict.fromkeys(_set_up(between)))
    if not files and not ran:
        return None
    before = next((at for at in reversed(range(len(earlier))) if _runs(earlier[at], name)), None)
    broke = () if before is None or failing(earlier[before]) else _edited(earlier[before:], cwd)
    named, error = _failed_test(output), _ERROR.search(output)
    episode = Episode(name, later[0], later[runs[tries]], tries, named, error[0] if error else "", files, ran, broke)
    return episode._replace(suite=suite[suite.lastindex or 0]) if (suite := _SUITE.search(output)) else episode


def _edited(steps: Sequence[Step], cwd: str) -> tuple[str, ...]:
    paths = dict.fromkeys(step.path for step in steps if step.kind == "edit" and step.outcome in ("ok", ""))
    return tuple(dict.fromkeys(_WORKTREE.sub("", relative(path, cwd) if cwd else path) for path in paths if path))


def _set_up(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if step.kind == "command" and step.outcome == "ok" and _SETS_UP.search(step.command[:LINE_READ]):
            found = names(step.command[:LINE_READ])
            yield from (name for name in found if _SETS_UP.search(name) and name.partition(" ")[0] not in _NO_CHECK)


def _replaced(program: str, failed: Step, later: Sequence[Step]) -> list[Episode]:
    """The next call that gives the same first argument to another program, or runs this one through another."""
    asked = re.search(rf"(?<![\w./-]){re.escape(program)} +(\S+)", failed.command[:LINE_READ])
    if not asked:
        return []
    through = rf"(?:(?:[\w./-]+ (?:run|exec|-m|x|exec --)|npx|bunx|uvx) |[\w./~-]+/)?{re.escape(program)}[\d.]*"
    for step in later:
        same = re.search(rf"(?<![\w./-])({through}) +{re.escape(asked[1])}", step.command[:LINE_READ])
        if same and same[1] != program and step.outcome == "ok" and "not found" not in step.output:
            return [Episode(program, failed, step, 1, ran=(same[1],), missing=True)]
    return []
