"""Refuses a check that could not do its job."""

from limbic_tui.checks.language import problems
from limbic_tui.checks.samples import flaw
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import Rule


def vet(rule: Rule) -> None:
    """Raises for a check that is malformed, can never fire, or always does. A rule with no check passes."""
    if rule.check is None:
        return
    remedy = "Correct the check, or take it out to keep the rule as a note."
    if faults := problems(rule.check):
        raise LimbicError(f"The check of {rule.id} cannot be used. {' '.join(faults)}", remedy)
    if reason := flaw(rule.check):
        raise LimbicError(f"The check of {rule.id} is refused, because {reason}.", remedy)
