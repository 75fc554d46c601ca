"""Runs rules over a diff and its commit messages, by putting each change to the evaluator as an agent's step."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from limbic_tui.checks.judges import message_fault
from limbic_tui.checks.language import Check
from limbic_tui.checks.watch import Watch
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
    """The other kinds are about what the agent did, and a diff does not show that."""
    prepared = prepare(rule.check)
    return prepared is not None and prepared.check["kind"] in ("content", "path", "commit")


def findings(rules: Sequence[Rule], changes: Sequence[Change], messages: Sequence[Message], root: str) -> list[Finding]:
    found = []
    for rule in rules:
        if not (prepared := prepare(rule.check)):
            continue
        check, watch = prepared.check, Watch({"check": prepared.check}, root)
        for change in changes:
            for line, what in _faults(check, watch, change):
                found.append(Finding(rule=rule.id, text=rule.text, what=what, file=change.path, line=line))
        for commit, text in messages if check["kind"] == "commit" and "commit" in check["of"] else ():
            if fault := message_fault(check, text):
                what = excerpt(f"a message {fault}", WHAT_LIMIT)
                found.append(Finding(rule=rule.id, text=rule.text, what=what, commit=commit))
    return found


def _step_of(change: Change, path: str) -> Step:
    """Lines that a change takes out show that the file was there before."""
    if change.deleted:
        return Step("command", command=f"rm {shlex.quote(path)}")
    return Step("edit", path=path, removed="\n".join(change.removed))


def _faults(check: Check, watch: Watch, change: Change) -> Iterator[tuple[int, str]]:
    def breaks(step: Step) -> bool:
        return any(finding.state == "broken" for finding in watch.before(step))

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
