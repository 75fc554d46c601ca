"""Holds the person's instruction files against their history and their proposals."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.checks.language import breakable
from limbic_tui.decide.journal import decide
from limbic_tui.history.projects import places, resolve
from limbic_tui.measure.backtest import Backtest, Example, backtests, violations
from limbic_tui.measure.broken_lines import BROKEN_OFTEN, RANK, advice_for
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import CURATE, GLOBAL, LEVELS, Quote, Rule, new_id
from limbic_tui.model.text import count
from limbic_tui.propose.existing.coverage import Link, links, restates
from limbic_tui.propose.existing.written import Written, all_files_for, files_for, narrowed, written
from limbic_tui.propose.repeats import History
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle

MOST_QUOTES = 20


class Line(Struct, frozen=True, kw_only=True):
    """An instruction, with what the history says of it."""

    written: Written
    tested: Backtest
    corrections: tuple[str, ...]  # ids of the prompts that say it again
    covers: tuple[str, ...]  # ids of proposals and accepted rules
    contradicts: tuple[str, ...]

    @property
    def escalate(self) -> Literal["", "note", "remind", "guard"]:
        """What it now calls for. The file is a note already, so "note" means new words, for a line with no check."""
        if self.tested.flags:  # the check may be wrong
            return ""
        if not self.tested.checked:
            return "note" if len(self.corrections) >= BROKEN_OFTEN else ""
        often = self.tested.broken >= BROKEN_OFTEN
        if often and self.corrections:
            return "guard"
        return "remind" if often or self.corrections else ""


class Addition(Struct, frozen=True):
    rule: str
    text: str
    said: int  # 0 for what limbic counted or noticed


class Curated(Struct, frozen=True, kw_only=True):
    """`lines` has those with a check, a correction or a related rule, the most troubled first."""

    files: tuple[str, ...]
    cut: tuple[str, ...]  # the files of which the agent loads only the start
    instructions: int
    checked: int
    lines: tuple[Line, ...]
    additions: tuple[Addition, ...]
    proposed: tuple[str, ...] = ()  # ids of the proposals that this run wrote or raised

    def summary(self) -> str:
        if not self.files:
            return "No instruction file was found. Run this in a project, or name one with --claude-md."
        read = f"{count(self.instructions, 'line')} in {count(len(self.files), 'file')}"
        broken = sum(line.tested.headline > 0 for line in self.lines)
        cut = "".join(f" The agent loads only the start of {path}." for path in self.cut)
        return f"{read}: {self.checked:,} with a check, {broken:,} broken.{cut}"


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
    files = all_files_for(home, scope, claude_md, "" if project else str(folder))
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
    raised = _escalate(home, report) if propose and not (oracle and oracle.dry_run) else []
    spoken_for = {link.rule for link in related}
    return Curated(
        files=tuple(file.path for file in files),
        cut=tuple(file.path for file in files if file.cut),
        instructions=len(lines),
        checked=sum(line.tested.checked for line in report),
        lines=tuple(sorted(report, key=lambda line: (-len(line.corrections), -line.tested.headline))),
        additions=tuple(_addition(rule) for rule in rules if rule.id not in spoken_for and not rule.backs_a_line),
        proposed=tuple(raised),
    )


def steps_of(home: Home, line: Line) -> list[Example]:
    """The steps behind a line's count."""
    return violations(home, line.written.rule, line.tested.broken_ids)


def prompts_of(home: Home, line: Line) -> list[Event]:
    """The prompts that say a line again, newest first."""
    return [event for event in reversed(home.ledger.all(Event)) if event.id in line.corrections]


def lines_at(curated: Curated, place: str) -> list[Line]:
    """The sentences of the line at a place such as "CLAUDE.md:31"."""
    found = [line for line in curated.lines if line.written.place.casefold() == place.strip().casefold()]
    if not found:
        raise LimbicError(f"Your history says nothing of {place}.", "Name a line as `limbic curate` lists it.")
    return found


def already_said(home: Home, rule: Rule) -> str:
    """A note such as "CLAUDE.md line 31 already says so.", or that the line says the opposite.

    It is "" if no line bears on the rule. It reads no transcript.
    """
    if rule.backs_a_line:  # its advice names the line
        return ""
    project = "" if rule.scope == GLOBAL else rule.scope
    lines = {line.rule.id: line for line in written(files_for(home, project), project)}
    for link in sorted(links([rule], [line.rule for line in lines.values()]), key=lambda link: link.agrees):
        line = lines[link.line]
        says = "already says so" if link.agrees else "says the opposite"
        return f"{os.path.basename(line.file)} line {line.line} {says}."
    return ""


def _with_borrowed_checks(lines: list[Written], rules: list[Rule], related: list[Link]) -> list[Written]:
    """A line that gave no check of its own takes that of a rule which says the same."""
    checks = {rule.id: rule.check for rule in rules if breakable(rule.check) and not rule.backs_a_line}
    lent = {link.line: checks[link.rule] for link in related if link.lends and link.rule in checks}
    return [w._replace(rule=replace(w.rule, check=w.rule.check or lent.get(w.rule.id))) for w in lines]


def _addition(rule: Rule) -> Addition:
    return Addition(rule.id, rule.text, len(rule.evidence) if rule.is_repeat else 0)


def _report(
    home: Home, lines: list[Written], rules: list[Rule], related: list[Link], progress: Progress | None
) -> list[Line]:
    lines = [narrowed(line) for line in lines]
    agents = {line.rule.id: line.agents for line in lines}
    tests = backtests(home, [line.rule for line in lines], progress=progress, agents=agents)
    again = _said_again(home, lines, rules, related)
    report = []
    for line, tested in zip(lines, tests, strict=True):
        own = [link for link in related if link.line == line.rule.id]
        if line.rule.check or again[line.rule.id] or own:
            covers = tuple(link.rule for link in own if link.agrees)
            contradicts = tuple(link.rule for link in own if not link.agrees)
            said = again[line.rule.id]
            report.append(Line(written=line, tested=tested, corrections=said, covers=covers, contradicts=contradicts))
    return report


def _said_again(home: Home, lines: list[Written], rules: list[Rule], related: list[Link]) -> dict[str, tuple[str, ...]]:
    """For each line, the prompts in its scope that give it, or that a rule which says the same was drawn from."""
    quotes = {rule.id: rule.evidence for rule in rules if rule.is_repeat}
    lent: dict[str, tuple[Quote, ...]] = defaultdict(tuple)
    for link in related:
        lent[link.line] += quotes.get(link.rule, ()) if link.lends else ()
    asked = [replace(line.rule, evidence=lent[line.rule.id]) for line in lines]
    giving = History(home).giving(asked) if asked else {}
    return {line.id: tuple(event.id for event in giving[line.id] if _says_again(event, line)) for line in asked}


def _says_again(event: Event, line: Rule) -> bool:
    return line.scope in (GLOBAL, event.project) and (event.id in line.evidence_ids or restates(event, line))


def _escalate(home: Home, report: Sequence[Line]) -> list[str]:
    """Raises the proposal that a line covers, or writes one. What the person has decided is left alone."""
    changes: dict[str, tuple[Rule | None, Rule]] = {}
    with home.lock():
        rules, by_id = home.rules.all(), {event.id: event for event in home.ledger.all(Event)}
        for line in report:
            level, stated = line.escalate, line.written
            if level not in ("remind", "guard") or any(new.check == stated.rule.check for _, new in changes.values()):
                continue
            covered = () if stated.paths else line.covers  # a rule for the whole project must not be narrowed
            near = [rule for rule in rules if rule.scope in (GLOBAL, stated.rule.scope)]
            old = next((rule for rule in near if rule.id in covered or rule.text == stated.sentence), None)
            if old and (
                old.status != "proposed" or LEVELS.index(old.level) >= LEVELS.index(level) or old.id in changes
            ):
                continue
            said = [by_id[id] for id in line.corrections[-MOST_QUOTES:] if id in by_id]
            rule = old or Rule(
                id=new_id(stated.sentence, home.rules.ids() | changes.keys()),
                text=stated.sentence,
                scope=stated.rule.scope,
                evidence=tuple(Quote(event.id, event.ts[:10], event.text) for event in said),
                origin=CURATE,
                created=home.stamp(),
            )
            advice = (
                advice_for(stated) if line.tested.broken else f"{stated.place} says so, yet you had to say it again."
            )
            raised = replace(rule, level=level, check=stated.rule.check, advice=advice, rank=max(rule.rank, RANK))
            changes[rule.id] = (old, raised)
        if changes:
            decide(home, f"Escalated {count(len(changes), 'line')} of your instructions", rules=list(changes.values()))
    return list(changes)
