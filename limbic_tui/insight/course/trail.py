"""Follows a session step by step, and notes where it went back, went round or broke."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from limbic_tui.core.step import Step
from limbic_tui.detect.episodes import LINE_READ, check_in, failing
from limbic_tui.history.project_files import File, checkout_of, file_at, worktrees_in
from limbic_tui.model.transcript import Turn

LOOP = 3  # failures of one thing in a row
STEADY = 10  # steps without a failure, for a failure to count as the end of steady progress
CAREFUL = 3  # looks before a turn's first edit
SPRAWL_FILES, SPRAWL_AREAS = 10, 4  # of one turn; about the widest tenth of the turns that edit
_LOOKS = (
    "cat ",
    "sed -n",
    "rg ",
    "grep ",
    "ls",
    "find ",
    "head ",
    "tail ",
    "nl ",
    "wc ",
    "git diff",
    "git log",
    "git s",
)
# These exit with an error for as long as what they wait for is pending.
_WAITS = re.compile(r"\b(?:gh pr checks|gh run (?:watch|view)|glab ci (?:status|view)|sleep \d)")
_UNDOES = re.compile(r"git (?:checkout (?:HEAD )?-- |restore (?!--staged)|reset --hard|revert )")
_TOOLS = {
    "edit": "edits", "read": "reads", "search": "searches", "agent": "subagents", "WebFetch": "web", "WebSearch": "web",
    "Skill": "skills", "AskUserQuestion": "questions", "TodoWrite": "planning", "TaskCreate": "planning",
    "TaskUpdate": "planning", "update_plan": "planning", "ExitPlanMode": "planning", "EnterPlanMode": "planning",
}  # fmt: skip


class Seen(NamedTuple):
    """A `Moment` with its names still spelled out."""

    kind: str
    ts: str
    about: str = ""
    then: tuple[str, ...] = ()
    by: str = ""
    steps: int = 0
    suite: str = ""


def _without_prose(line: str) -> str:
    """Messages and scripts mention tests without running any, and are the slowest part of a line to parse."""
    return line.partition("<<")[0].partition(' -m "')[0] if "<<" in line or ' -m "' in line else line


class Trail:
    """Give it each turn in order."""

    def __init__(self, cwd: str, project: str) -> None:
        self._cwd, self._roots = cwd, (checkout_of(cwd, project), project)
        self.counts: Counter[str] = Counter()
        self.calls: Counter[str] = Counter()
        self.failures: Counter[str] = Counter()
        self.edited: Counter[File] = Counter()
        self.others: set[str] = set()  # edited too: notes, locks and files outside the project
        self.visited: Counter[str] = Counter()
        self.passed: dict[str, Counter[str]] = defaultdict(Counter)  # by the area of the code last edited
        self.seen: list[Seen] = []
        self.state = "no edits"  # then elsewhere, edited (no code), unchecked, checked, failing or committed
        self._worktrees: tuple[str, ...] = ()
        self._turn: Counter[File] = Counter()
        self._changes: set[tuple[str, str, str]] = set()
        self._failing: dict[str, list[set[str]]] = {}  # for each red check, the files edited after each failure
        self._repeats: Counter[str] = Counter()
        self._steady = self._looks = 0
        self._last = self._area = ""
        self._untested = self._red = False

    def file(self, path: str, cwd: str = "") -> File | None:
        start = self._cwd if path[:1] == "/" else cwd or self._cwd
        return file_at(path, start, *self._roots, self._worktrees) if path else None

    def follow(self, turn: Turn) -> Counter[File]:
        """Returns the turn's edits."""
        self._turn, self._looks, self._untested, self._red = Counter(), 0, False, False
        for step in turn.steps:
            if step.kind != "stop" and step.outcome not in ("denied", "blocked"):
                self._take(step)
        counts, files = self.counts, self._turn
        if any(file.code for file in files) and not turn.interrupted:
            counts["code turns"] += 1
            counts["untested turns"] += self._untested
        counts["editing turns"] += bool(files)
        counts["sprawls"] += len(files) >= SPRAWL_FILES and len({file.area for file in files}) >= SPRAWL_AREAS
        counts["compactions"] += turn.compacted
        if turn.rewound and any(step.kind != "stop" for step in turn.steps):  # or the prompt was only sent again
            self.seen.append(Seen("backtrack", turn.ts))
        self.edited.update(files)
        return files

    def _take(self, step: Step) -> None:
        failed, kind = step.outcome == "failed", step.kind
        if kind == "command":
            tool, failed = self._command(step, failed)
        else:
            tool = _TOOLS.get(kind) or _TOOLS.get(step.tool) or ("MCP" if step.tool[:5] == "mcp__" else "other tools")
            if kind == "edit":
                self._edit(step, failed)
            elif kind in ("read", "search"):
                self._look(step)
        self.calls[tool] += 1
        self._steady += 1
        if failed:
            self.failures[tool] += 1
            if tool in ("checks", "edits"):
                self._steady = 0
        elif self._steady > self.counts["steady"]:
            self.counts["steady"] = self._steady

    def _look(self, step: Step) -> None:
        self._looks += 1
        if step.kind == "read" and (file := self.file(step.path, step.cwd)):
            self.visited[file.area] += 1

    def _edit(self, step: Step, failed: bool) -> None:
        if not (file := self.file(step.path, step.cwd)):
            if step.path and not failed:
                self.others.add(step.path)
                self.state = "elsewhere" if self.state == "no edits" else self.state
            return
        self._repeat(file.name, file.name, step, failed)
        if failed:
            return
        if not self._turn:
            self.counts["careful turns"] += self._looks >= CAREFUL
        if step.removed and step.removed != step.text:
            if (file.name, step.text, step.removed) in self._changes:
                self._changes.remove((file.name, step.text, step.removed))
                self.seen.append(Seen("backtrack", step.ts, file.name))
                self.counts["undone edits"] += 2
            else:
                self._changes.add((file.name, step.removed, step.text))
        self._turn[file] += 1
        self._last = file.name
        for tries in self._failing.values():
            tries[-1].add(file.name)
        if file.code:
            self._untested, self._area, self.state = True, file.area, "unchecked"
        elif self.state in ("no edits", "elsewhere", "committed"):
            self.state = "edited"

    def _command(self, step: Step, failed: bool) -> tuple[str, bool]:
        line = step.command[:LINE_READ]
        if line.startswith(_LOOKS) and "&&" not in line:
            self._looks += 1
            return "shell looks", failed
        check, git = check_in(_without_prose(line)), "git " in line
        if check:
            failed = failing(step)
            self._check(check, step, failed)
        elif failed and _WAITS.search(line):
            failed = False
        elif failed or self._repeats:
            self._repeat(line, "", step, failed)
        if git and "worktree add" in line:
            self._worktrees += tuple(worktrees_in(line, step.cwd or self._cwd))
        if git and not failed:
            if "git commit" in line:  # also of files that a command wrote, or an earlier session
                self.state = "committed"
            elif self._last and _UNDOES.search(line):
                self.seen.append(Seen("backtrack", step.ts, self._last if self._last in line else ""))
        return "checks" if check else "git and GitHub" if git or line[:3] == "gh " else "other commands", failed

    def _check(self, name: str, step: Step, failed: bool) -> None:
        self._repeat(name, name, step, failed)
        self.counts["retries"] += self._red
        self._untested, self._red = False, failed
        if self._last and self.state != "committed":
            self.state = "failing" if failed else "checked"
        if failed:
            if self._steady >= STEADY and self._last:
                self.seen.append(Seen("break", step.ts, name, (self._last,), steps=self._steady))
            self._failing.setdefault(name, []).append(set())
            return
        if self._area:
            self.passed[self._area][name] += 1
        *earlier, last = self._failing.pop(name, [set()])
        if last and (astray := sorted(set().union(*earlier) - last)):
            self.seen.append(Seen("lead", step.ts, name, tuple(astray)))
            self.counts["edits astray"] += len(astray)

    def _repeat(self, what: str, name: str, step: Step, failed: bool) -> None:
        if not failed:
            self._repeats.pop(what, None)
            return
        self._repeats[what] += 1
        if self._repeats[what] == LOOP:
            self.seen.append(Seen("loop", step.ts, name))
