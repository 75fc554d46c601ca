"""Counts what the history says of each line of the instruction files."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.checks.language import breakable
from limbic_tui.measure.backtest import Backtest, backtests
from limbic_tui.measure.broken_lines import BROKEN_OFTEN
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import GLOBAL, Quote, Rule
from limbic_tui.propose.existing.coverage import Link, restates
from limbic_tui.propose.existing.written import Written, narrowed
from limbic_tui.propose.repeats import History
from limbic_tui.store.home import Home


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


def report_on(
    home: Home, lines: list[Written], rules: list[Rule], related: list[Link], progress: Progress | None
) -> list[Line]:
    """The lines with a check, a correction or a related rule."""
    lines = [narrowed(line) for line in _with_borrowed_checks(lines, rules, related)]
    tests = backtests(home, [line.rule for line in lines], progress=progress)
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


def _with_borrowed_checks(lines: list[Written], rules: list[Rule], related: list[Link]) -> list[Written]:
    """A line that gave no check of its own takes that of a rule which says the same."""
    checks = {rule.id: rule.check for rule in rules if breakable(rule.check)}
    lent = {link.line: checks[link.rule] for link in related if link.lends and link.rule in checks}
    return [w._replace(rule=replace(w.rule, check=w.rule.check or lent.get(w.rule.id))) for w in lines]
