"""Tells from the programs that a shell line runs which checks it may concern.

A replay splits every line anyway, and most run nothing that a check names, though they hold one of its cues.
"""

from limbic_tui.checks.action import line_of
from limbic_tui.checks.commands import TOOL, Head, head_of, may_run
from limbic_tui.checks.git import COMMITTING
from limbic_tui.checks.schema import Check, acts_of
from limbic_tui.checks.sequence import SCRIPTS, gates_of
from limbic_tui.core.shell import writes
from limbic_tui.core.shell.scripts import INTERPRETERS
from limbic_tui.core.step import Step

MOST_HEADS = 20_000
_BY_KIND = {
    "path": [
        "|".join([*writes.REMOVERS, *writes.FORMATTERS, "mv", "find"]),
        "git rm|mv",
        "*|".join(INTERPRETERS) + "*",
    ],
    "content": [],
    "branch": [COMMITTING, "git push"],
    "commit": ["git add|stage|commit", "gh pr", "glab mr"],
}


def patterns(check: Check) -> list[str] | None:
    """A line that writes no file matters to a normal check only if it runs one of these. None if any line may."""
    if check["kind"] == "sequence":
        found = [*check["run"], *check["after_run"], *gates_of(check), *(SCRIPTS if check["change"] else ())]
    else:
        found = check["never"] if check["kind"] == "command" else _BY_KIND.get(check["kind"], [TOOL])
    return None if _reads(check) or any(pattern.startswith(TOOL) for pattern in found) else found


def _reads(check: Check) -> bool:
    return check["kind"] == "path" and "read" in acts_of(check)


class Concerns:
    def __init__(self, checks: dict[str, Check]) -> None:
        self._patterns = {key: patterns(check) for key, check in checks.items()}
        self._all = frozenset(checks)
        self._always = frozenset(key for key, listed in self._patterns.items() if listed is None)
        self._by_head: dict[Head, frozenset[str]] = {}

    def of(self, step: Step) -> frozenset[str]:
        """The keys of the checks. To any other, the line is no more than a chance to break it."""
        commands, found = line_of(step), self._always
        if commands.limit:
            return self._all
        for at, command in enumerate(commands):
            if command.hosted or writes.written(commands, at):
                return self._all
            head = command.head or head_of(command)
            keys = self._by_head.get(head)
            if keys := self._learn(head) if keys is None else keys:
                found |= keys
        return found

    def _learn(self, head: Head) -> frozenset[str]:
        if len(self._by_head) >= MOST_HEADS:
            self._by_head.clear()
        keys = frozenset(key for key, listed in self._patterns.items() if any(may_run(p, head) for p in listed or ()))
        self._by_head[head] = keys
        return keys
