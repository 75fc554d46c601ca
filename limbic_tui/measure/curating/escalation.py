"""Sends the lines that need more force to the Inbox, as a decision that can be undone."""

from collections.abc import Sequence

from msgspec.structs import replace

from limbic_tui.decide.journal import decide
from limbic_tui.measure.broken_lines import RANK, advice_for
from limbic_tui.measure.curating.lines import Line
from limbic_tui.model.event import Event
from limbic_tui.model.rule import CURATE, GLOBAL, LEVELS, Quote, Rule, new_id
from limbic_tui.model.text import count
from limbic_tui.propose.existing.written import Written
from limbic_tui.store.home import Home

MOST_QUOTES = 20


def escalate(home: Home, report: Sequence[Line]) -> list[str]:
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
            old = next((rule for rule in near if rule.id in covered or _is_made_from(rule, stated)), None)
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
                loaded_by=stated.rule.loaded_by,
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


def _is_made_from(rule: Rule, line: Written) -> bool:
    return rule.text == line.sentence or (rule.backs_a_line and rule.check == line.rule.check)
