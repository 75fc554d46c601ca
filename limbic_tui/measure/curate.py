"""Holds the person's instruction files against their history and their proposals."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.checks.language import breakable
from limbic_tui.decide.journal import decide
from limbic_tui.history.projects import places, resolve
from limbic_tui.measure.backtest import Backtest, backtests
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import GLOBAL, Level, Quote, Rule, new_id
from limbic_tui.model.text import count
from limbic_tui.propose.existing.coverage import Link, links
from limbic_tui.propose.existing.written import Written, files_for, written
from limbic_tui.propose.repeats import History
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle

BROKEN_OFTEN = 2  # sessions; one may be chance
MOST_QUOTES = 20
RANK = 0.8  # the person wrote this line themselves, so it goes above most new lessons


class Line(Struct, frozen=True, kw_only=True):
    """An instruction, with what the history says of it. `applied` and `broken` count sessions."""

    place: str
    file: str
    line: int
    text: str
    check: dict[str, object] | None
    applied: int
    broken: int
    broken_ids: tuple[str, ...]
    example: str
    corrections: tuple[str, ...]  # ids of the prompts that say it again
    covers: tuple[str, ...]  # ids of proposals and accepted rules
    contradicts: tuple[str, ...]
    escalate: str  # what it now calls for: remind, guard, note (new words; it has no check), or ""


class Addition(Struct, frozen=True):
    rule: str
    text: str
    said: int


class Curated(Struct, frozen=True, kw_only=True):
    """`lines` has those with a check, a correction or a related rule, the most troubled first."""

    files: tuple[str, ...]
    instructions: int
    checked: int
    lines: tuple[Line, ...]
    additions: tuple[Addition, ...]
    proposed: tuple[str, ...] = ()  # ids of the proposals that this run wrote or raised

    def summary(self) -> str:
        if not self.files:
            return "No instruction file was found. Run this in a project, or name one with --claude-md."
        read = f"{count(self.instructions, 'line')} in {count(len(self.files), 'file')}"
        return f"{read}: {self.checked:,} with a check, {sum(line.broken > 0 for line in self.lines):,} broken."


def curate(
    home: Home,
    project: str | None = None,
    claude_md: Path | None = None,
    propose: bool = False,
    oracle: "Oracle | None" = None,
    progress: Progress | None = None,
) -> Curated:
    """Reports how each line of the instruction files has fared.

    It never changes those files. With `propose`, the lines that need more force go to the Inbox.
    """
    folder = claude_md.absolute().parent if claude_md else Path.cwd()
    scope = resolve(home, project) if project else places(home).project_of(str(folder))
    files = files_for(home, scope, claude_md, "" if project else str(folder))
    lines = written(files, scope)
    everywhere = bool(claude_md) and files[0].kind == "user"
    rules = [r for r in home.rules.all() if r.status in ("proposed", "accepted") and not r.replaces]
    rules = [rule for rule in rules if not rule.is_shortcut and (everywhere or rule.scope in (GLOBAL, scope))]
    related = links(rules, [line.rule for line in lines])
    if oracle and lines:
        from limbic_tui.propose.existing.coverage_by_model import read_lines

        lines, more = read_lines(oracle, lines, rules)
        related = list(dict.fromkeys([*related, *more]))
    report = _report(home, _with_borrowed_checks(lines, rules, related), rules, related, progress)
    raised = _escalate(home, report, lines) if propose and not (oracle and oracle.dry_run) else []
    spoken_for = {link.rule for link in related}
    return Curated(
        files=tuple(file.path for file in files),
        instructions=len(lines),
        checked=sum(line.check is not None for line in report),
        lines=tuple(sorted(report, key=lambda line: (-len(line.corrections), -line.broken, line.file, line.line))),
        additions=tuple(Addition(r.id, r.text, len(r.evidence)) for r in rules if r.id not in spoken_for),
        proposed=tuple(raised),
    )


def already_said(home: Home, rule: Rule) -> str:
    """A note such as "CLAUDE.md line 31 already says so.", or that the line says the opposite.

    It is "" if no line bears on the rule. It reads no transcript.
    """
    project = "" if rule.scope == GLOBAL else rule.scope
    lines = {line.rule.id: line for line in written(files_for(home, project), project)}
    for link in sorted(links([rule], [line.rule for line in lines.values()]), key=lambda link: link.agrees):
        line = lines[link.line]
        says = "already says so" if link.agrees else "says the opposite"
        return f"{os.path.basename(line.file)} line {line.line} {says}."
    return ""


def _with_borrowed_checks(lines: list[Written], rules: list[Rule], related: list[Link]) -> list[Written]:
    """A line that gave no check of its own takes that of a rule which says the same."""
    checks = {rule.id: rule.check for rule in rules if breakable(rule.check)}
    lent = {link.line: checks[link.rule] for link in related if link.agrees and link.rule in checks}
    return [w._replace(rule=replace(w.rule, check=w.rule.check or lent.get(w.rule.id))) for w in lines]


def _report(
    home: Home, lines: list[Written], rules: list[Rule], related: list[Link], progress: Progress | None
) -> list[Line]:
    tests = backtests(home, [line.rule for line in lines], progress=progress)
    again = History(home).giving([line.rule for line in lines]) if lines else {}
    evidence = {rule.id: rule.evidence_ids for rule in rules}
    report = []
    for (file, number, rule, _), test in zip(lines, tests, strict=True):
        covers = [link.rule for link in related if link.line == rule.id and link.agrees]
        contradicts = [link.rule for link in related if link.line == rule.id and not link.agrees]
        said = dict.fromkeys([*(event.id for event in again[rule.id]), *(id for r in covers for id in evidence[r])])
        line = Line(
            place=rule.id.rstrip("+"), file=file, line=number, text=rule.text, check=rule.check, applied=test.applied,
            broken=test.broken, broken_ids=test.broken_ids, example=test.examples[0].what if test.examples else "",
            corrections=tuple(said), covers=tuple(covers), contradicts=tuple(contradicts),
            escalate=_level(test, len(said)),
        )  # fmt: skip
        report += [line] if rule.check or said or covers or contradicts else []
    return report


def _level(test: Backtest, corrections: int) -> str:
    """The level to propose for a line of an instruction file, or "".

    The file is a note already. A line that was both broken and said again has earned a guard.
    """
    if not test.checked:
        return "note" if corrections >= BROKEN_OFTEN else ""
    often = test.broken >= BROKEN_OFTEN
    if often and corrections and not test.flags:  # a flagged check may be wrong, and must not stop anyone
        return "guard"
    return "remind" if often or corrections else ""


def _escalate(home: Home, report: Sequence[Line], lines: Sequence[Written]) -> list[str]:
    """Raises the proposal that a line covers, or writes one. What the person has decided is left alone."""
    scopes = {line.file: line.rule.scope for line in lines}
    steps = {line.rule.text: {"must_fire": line.rule.must_fire, "must_pass": line.rule.must_pass} for line in lines}
    changes: dict[str, tuple[Rule | None, Rule]] = {}
    with home.lock():
        rules, by_id = home.rules.all(), {event.id: event for event in home.ledger.all(Event)}
        for line in (line for line in report if line.escalate in ("remind", "guard")):
            old = next((rule for rule in rules if rule.id in line.covers or rule.text == line.text), None)
            if old and (old.status != "proposed" or old.level != "note" or old.id in changes):
                continue
            said = [by_id[id] for id in line.corrections[-MOST_QUOTES:] if id in by_id]
            rule = old or Rule(
                id=new_id(line.text, home.rules.ids() | changes.keys()), text=line.text, scope=scopes[line.file],
                evidence=tuple(Quote(e.id, e.ts[:10], e.text) for e in said), origin="curate", created=home.stamp(),
            )  # fmt: skip
            level: Level = "guard" if line.escalate == "guard" else "remind"
            advice = f"{line.place} says so, yet it was broken in {count(line.broken, 'session')}."
            raised = replace(rule, level=level, check=line.check, advice=advice, rank=max(rule.rank, RANK))
            changes[rule.id] = (old, replace(raised, **steps[line.text]))
        if changes:
            decide(home, f"Escalated {count(len(changes), 'line')} of your instructions", rules=list(changes.values()))
    return list(changes)
