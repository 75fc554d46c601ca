"""Format 1's journal kept limbic's own state in each rule's `extra`. Format 2 has a field for each kind."""

from msgspec.structs import replace

from limbic_tui.model.rule import Rule
from limbic_tui.model.rule_state import state_fields, state_keys
from limbic_tui.store.home import Home
from limbic_tui.store.journal import read_journal, write_journal


def type_journalled_state(home: Home) -> None:
    """Rule files and packs need no change, since their header keys are the same in both formats."""
    old = read_journal(home)
    if (new := old.with_rules(_typed)) != old:
        write_journal(home, new)


def _typed(rule: Rule) -> Rule:
    return replace(rule, **state_fields(state_keys(rule)))
