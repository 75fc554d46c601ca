"""Checks the commit messages that the agent wrote against the person's own commit rules."""

from collections import Counter
from pathlib import Path

from msgspec import Struct

from limbic_tui.checks import git
from limbic_tui.checks.action import Action
from limbic_tui.checks.language import Check, describe
from limbic_tui.checks.writing import message_fault
from limbic_tui.core.shell.line import UNKNOWN
from limbic_tui.core.step import Step
from limbic_tui.history.projects import resolve
from limbic_tui.history.transcripts import transcripts
from limbic_tui.measure.firing.transcript import WHAT_LIMIT, covers, prepare
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.model.text import count, excerpt
from limbic_tui.propose.existing.written import files_for, written
from limbic_tui.store.home import Home


class Fault(Struct, frozen=True):
    rule: str
    session: str
    ts: str
    project: str
    what: str


class Tally(Struct, frozen=True):
    """`rule` is a rule's id, or a place such as CLAUDE.md:31. The counts are of commits."""

    rule: str
    text: str
    says: str
    commits: int
    broken: int


class Commits(Struct, frozen=True):
    """`commits` counts those whose message the transcript shows; `unread`, sessions whose transcript is gone."""

    commits: int
    broken: int
    unread: int
    rules: tuple[Tally, ...]
    faults: tuple[Fault, ...]  # newest first

    def summary(self) -> str:
        if not self.rules:
            return 'You have no rule about commit messages. Add one: limbic add "No Co-Authored-By in commits"'
        gone = f" {count(self.unread, 'session')} could not be read again." if self.unread else ""
        return f"{self.broken:,} of the agent's {count(self.commits, 'commit message')} broke a rule.{gone}"


def commits(
    home: Home, project: str | None = None, claude_md: Path | None = None, progress: Progress | None = None
) -> Commits:
    """Checks the agent's commit messages.

    The rules are those in force, and the lines of each project's instruction files that yield a check.
    """
    only = resolve(home, project) if project else None
    sessions = [session for session in home.ledger.all(Session) if only in (None, session.project)]
    rules = _rules(home, {only or "", *(session.project for session in sessions)}, claude_md)
    wanted = [session for session in sessions if any(covers(rule, session) for rule, _ in rules)]
    seen: Counter[int] = Counter()
    faults: list[tuple[int, Fault]] = []
    total = broken = read = 0
    for session, transcript in transcripts(home, wanted, progress):
        read += 1
        held = [(at, rule, check) for at, (rule, check) in enumerate(rules) if covers(rule, session)]
        for ts, message in ((step.ts, message) for step in transcript.steps() for message in _messages(step)):
            seen.update(at for at, _, _ in held)
            found = [
                (at, Fault(rule.id, session.id, ts, session.project, excerpt(f"a message {fault}", WHAT_LIMIT)))
                for at, rule, check in held
                if (fault := message_fault(check, *message))
            ]
            total, broken = total + 1, broken + bool(found)
            faults += found
    failed = Counter(at for at, _ in faults)
    tallies = (Tally(r.id, r.text, describe(r.check), seen[at], failed[at]) for at, (r, _) in enumerate(rules))
    newest = sorted((fault for _, fault in faults), key=lambda fault: fault.ts, reverse=True)
    return Commits(total, broken, len(wanted) - read, tuple(tallies), tuple(newest))


def _rules(home: Home, projects: set[str], claude_md: Path | None) -> list[tuple[Rule, Check]]:
    rules = [rule for rule in home.rules.all() if rule.binds]
    for project in [""] if claude_md else sorted(projects):
        rules += [line.rule for line in written(files_for(home, project, claude_md), project)]
    found: dict[tuple[str, str], tuple[Rule, Check]] = {}
    for rule in rules:
        prepared = prepare(rule.check)
        if prepared and _about_messages(prepared.check):
            found.setdefault((prepared.key, rule.scope), (rule, prepared.check))
    return list(found.values())


def _about_messages(check: Check) -> bool:
    return "commit" in check.get("of", ()) and any(check[key] for key in ("never", "must", "max_subject"))


def _messages(step: Step) -> list[tuple[str, bool]]:
    """A step's commit messages. A commit that failed or was stopped has none, since it is tried again."""
    if step.kind != "command" or step.outcome not in ("ok", "") or "commit" not in step.command:
        return []
    action = Action(step, "")
    found = (git.message(action, command) for command in action.commands())
    return [message for message in found if message and message[0] and message[0] != UNKNOWN]
