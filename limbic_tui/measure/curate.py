"""Holds the person's instruction files against their history and their proposals."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from limbic_tui.history.projects import places, resolve
from limbic_tui.measure.backtest import Example, violations
from limbic_tui.measure.curating.escalation import escalate
from limbic_tui.measure.curating.lines import Line, report_on
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.text import count
from limbic_tui.propose.existing.coverage import links
from limbic_tui.propose.existing.written import Written, all_files_for, files_for, written
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle
__all__ = ["Addition", "Curated", "Line", "already_said", "curate", "line_note", "lines_at", "prompts_of", "steps_of"]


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
        where = self.files[0] if len(self.files) == 1 else count(len(self.files), "file")
        read = f"{count(self.instructions, 'line')} in {where}"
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

        lines, more = read_lines(oracle, files, lines, rules)
        related = list(dict.fromkeys([*related, *more]))
    from_lines = {rule.id for rule in rules if rule.backs_a_line}  # that its own line says the same is no news
    related = [link for link in related if not (link.agrees and link.rule in from_lines)]
    report = report_on(home, lines, rules, related, progress)
    raised = escalate(home, report) if propose and not (oracle and oracle.dry_run) else []
    spoken_for = from_lines | {link.rule for link in related}
    return Curated(
        files=tuple(file.path for file in files),
        cut=tuple(file.path for file in files if file.cut),
        instructions=len(lines),
        checked=sum(line.tested.checked for line in report),
        lines=tuple(sorted(report, key=lambda line: (-len(line.corrections), -line.tested.headline))),
        additions=tuple(_addition(rule) for rule in rules if rule.id not in spoken_for and not rule.is_weaker),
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
    """As `line_note`, for the instruction files of the rule's scope. It reads no transcript."""
    if rule.backs_a_line:  # its advice names the line
        return ""
    project = "" if rule.scope == GLOBAL else rule.scope
    return line_note(rule, written(files_for(home, project), project))


def line_note(rule: Rule, lines: Sequence[Written]) -> str:
    """Such as "CLAUDE.md line 31 already says so.", or "". A line that says the opposite is named first."""
    found = links([rule], [line.rule for line in lines])
    if not found:
        return ""
    link = min(found, key=lambda link: link.agrees)
    line = next(line for line in lines if line.rule.id == link.line)
    return f"{Path(line.file).name} line {line.line} {'already says so' if link.agrees else 'says the opposite'}."


def _addition(rule: Rule) -> Addition:
    return Addition(rule.id, rule.text, len(rule.evidence) if rule.is_repeat else 0)
