"""Runs rules over a diff and its commit messages, by putting each change to the evaluator as an agent's step."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from limbic_tui.checks.language import Check
from limbic_tui.checks.watch import Watch
from limbic_tui.checks.writing import message_fault
from limbic_tui.core.step import Step
from limbic_tui.history.sources.diff import Change
from limbic_tui.history.sources.git import Message
from limbic_tui.measure.firing.transcript import WHAT_LIMIT, prepare
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import excerpt


class Finding(Struct, frozen=True, kw_only=True):
    """A place that breaks a rule: a `file` and `line` (0 for the file as a whole), or the message of a `commit`."""

    rule: str
    text: str
    what: str
    file: str = ""
    line: int = 0
    commit: str = ""
    by: str = "check"  # or model

    def __repr__(self) -> str:
        place = f"{self.file}:{self.line or 1}" if self.file else f"commit {self.commit[:8] or 'message'}"
        return f"{place}: {self.what} [{self.rule}]"


def reviewable(rule: Rule) -> bool:
    """Whether a rule's check can be run on a diff.

    The other kinds are about what the agent did, and a diff does not show that.
    """
    prepared = prepare(rule.check)
    return prepared is not None and prepared.check["kind"] in ("content", "path", "commit")


def findings(
    rules: Sequence[Rule], changes: Sequence[Change], messages: Sequence[Message], root: str
) -> tuple[list[Finding], list[str]]:
    """What breaks a rule, and a warning for each limit that kept a check from reading everything."""
    found, warnings = [], []
    for rule in rules:
        if not (prepared := prepare(rule.check)):
            continue
        check, watch = prepared.check, Watch({"check": prepared.check}, root)
        limits: list[str] = []
        for change in changes:
            for line, what in _faults(check, watch, change, limits):
                found.append(Finding(rule=rule.id, text=rule.text, what=what, file=change.path, line=line))
        for commit, text in messages if check["kind"] == "commit" and "commit" in check["of"] else ():
            if fault := message_fault(check, text, limits=limits):
                what = excerpt(f"a message {fault}", WHAT_LIMIT)
                found.append(Finding(rule=rule.id, text=rule.text, what=what, commit=commit))
        warnings += [f"The check of {rule.id} stopped at its limit: {limit}." for limit in dict.fromkeys(limits)]
    return found, warnings


def _step_of(change: Change, path: str) -> Step:
    if change.deleted:
        return Step("command", command=f"rm {shlex.quote(path)}")
    return Step("edit", path=path, change="create" if change.created else "edit")


def _faults(check: Check, watch: Watch, change: Change, limits: list[str]) -> Iterator[tuple[int, str]]:
    def breaks(step: Step) -> bool:
        seen = watch.before(step)
        limits.extend(finding.what for finding in seen if finding.state == "cut")
        return any(finding.state == "broken" for finding in seen)

    path, first = f"./{change.path}", change.added[0].number if change.added else 0
    if check["kind"] == "path" and breaks(_step_of(change, path)):
        yield first, "this file is deleted" if change.deleted else "this file is changed"
    elif check["kind"] == "commit" and check["files"] and not change.deleted:
        if breaks(Step("command", command=f"git add {shlex.quote(path)}")):
            yield first, "this file must not be committed"
    elif check["kind"] == "content" and any(f.state == "due" for f in watch.before(Step("edit", path=path))):
        moved = Counter(line.strip() for line in change.removed)
        for number, line in change.added:
            moved[line.strip()] -= 1
            if moved[line.strip()] < 0 and breaks(Step("edit", path=path, text=line)):
                yield number, excerpt(line, WHAT_LIMIT)
