"""Ends a rule's test, starts it again, or retires a rule that is no longer needed."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.core.stated import stating
from limbic_tui.decide.journal import decide
from limbic_tui.decide.rules import find, title
from limbic_tui.deliver.building import listing
from limbic_tui.measure.efficacy import loaded_files
from limbic_tui.measure.graduate import editable
from limbic_tui.measure.holdout.wording import price_of_test
from limbic_tui.measure.shortcuts import Edit, removal
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Rule
from limbic_tui.model.text import count
from limbic_tui.store.home import Home


class Retest(Struct, frozen=True):
    """Changes to rules, as (before, after), and to the files that state them. `diff` is empty if no file changes."""

    what: str
    changes: tuple[tuple[Rule, Rule], ...]
    files: tuple[Edit, ...]
    diff: str
    notes: tuple[str, ...]

    @property
    def rules(self) -> list[Rule]:
        return [after for _, after in self.changes]


def stop_testing(home: Home, id: str) -> Rule:
    """Give a rule to every session from now on. What was measured is kept."""
    with home.lock():
        old = _testable(_in_force(home, id))
        rule = replace(old, holdout=0.0)
        if rule != old:
            decide(home, f"Stopped testing {title(rule)}", rules=[(old, rule)])
    return rule


def plan(home: Home, ids: Sequence[str], holdout: float | None = None) -> Retest:
    """Test rules again from nothing. Each leaves the files that state it, or held-out sessions would still get it."""
    changes = []
    for old in map(_testable, _each(home, ids)):
        share = (old.holdout or None) if holdout is None else holdout
        rule = replace(
            old, status="accepted", decided=home.stamp(), holdout=share, graduated_to="", tested_since=home.stamp()
        )
        if not share_of(rule, home.config()):
            hint = f"--holdout 0.2 would test it, {price_of_test(rule)}."
            raise LimbicError(f"{title(rule)} is never held out, so it cannot be tested.", hint)
        changes.append((old, rule))
    return _plan(home, "Began a new test of", changes)


def retire_plan(home: Home, *ids: str) -> Retest:
    """Retire rules, and take them out of the files that state them."""
    changes = [(old, replace(old, status="retired", decided=home.stamp())) for old in _each(home, ids)]
    return _plan(home, "Retired", changes)


def apply(home: Home, plan: Retest) -> list[Rule]:
    """Carries out a plan. Raises `Changed` if a rule or a file is no longer what the plan showed."""
    if plan.changes:
        decide(home, plan.what, rules=plan.changes, files=plan.files)
    return plan.rules


def _in_force(home: Home, id: str) -> Rule:
    rule = find(home, id)
    if rule.status not in IN_FORCE:
        raise LimbicError(f"{title(rule)} is {rule.status}.", "Only an accepted or graduated rule has a test.")
    return rule


def _testable(rule: Rule) -> Rule:
    if rule.is_shortcut:
        raise LimbicError(f"{title(rule)} is a shortcut, which no session is given, so it has no test.")
    return rule


def _each(home: Home, ids: Sequence[str]) -> list[Rule]:
    return list({rule.id: rule for rule in (_in_force(home, id) for id in ids)}.values())


def _plan(home: Home, verb: str, changes: list[tuple[Rule, Rule]]) -> Retest:
    edits: dict[Path, tuple[bytes, bytes]] = {}
    notes = []
    for rule in (rule for rule, _ in changes if not rule.is_shortcut):
        for file in loaded_files(home, rule) or ():
            if not stating([file], [rule.text]):
                continue
            # A rule for one project is not taken out of a file that the other projects rely on.
            shared = file.kind == "user" and rule.scope != GLOBAL and file.path != rule.graduated_to
            path = Path(file.path).resolve()
            on_disk = b"" if path in edits else editable(path) or b""
            before, now = edits.get(path, (on_disk, on_disk))
            after = now if shared or file.kind == "memory" else listing.without_rule(now, rule.text)
            if after == now:
                notes.append(f"{file.path} also says {title(rule)}, or nearly. Take it out by hand.")
            else:
                edits[path] = (before, after)
    # A file that held nothing else goes too: an empty CLAUDE.md would still switch AGENTS.md off.
    files = tuple((path, before, after or None) for path, (before, after) in edits.items())
    removed = tuple(edit for rule, _ in changes if rule.is_shortcut for edit in removal(home, rule))
    rules = [after for _, after in changes]
    what = f"{verb} {title(rules[0]) if len(rules) == 1 else count(len(rules), 'rule')}"
    diff = "\n".join(listing.diff(str(path), before, after) for path, before, after in files + removed)
    return Retest(what, tuple(changes), files + removed, diff, tuple(notes))
