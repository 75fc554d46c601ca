"""Refuses a check that could not do its job."""

from limbic_tui.checks.language import problems
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import Rule
from limbic_tui.propose.derive.trials import refusal


def vet(rule: Rule) -> None:
    """Raises for a check that is malformed or fails its trials. A rule with no check passes."""
    if rule.check is None:
        return
    remedy = "Correct the check, or take it out to keep the rule as a note."
    if faults := problems(rule.check):
        raise LimbicError(f"The check of {rule.id} cannot be used. {' '.join(faults)}", remedy)
    if reason := failed_trial(rule):
        raise LimbicError(f"The check of {rule.id} is refused, because {reason}.", remedy)


def failed_trial(rule: Rule) -> str:
    """Why a rule's well-formed check would be refused, or ""."""
    return refusal(rule.check, rule.text, rule.must_fire, rule.must_pass) if rule.check else ""
