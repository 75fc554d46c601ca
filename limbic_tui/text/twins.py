"""Finds rules that are one rule twice: a session that is held out of one still gets the other."""

from collections import defaultdict
from collections.abc import Sequence

from limbic_tui.checks.language import breakable, normal
from limbic_tui.checks.schema import COMMON
from limbic_tui.core.stated import words_of
from limbic_tui.model.rule import Rule, fingerprint


def twins(rules: Sequence[Rule]) -> dict[str, list[Rule]]:
    """For each rule's id, the others with the same words or the same check, whatever their scope."""
    marks = {rule.id: _marks(rule) for rule in rules}
    alike: dict[str, list[Rule]] = defaultdict(list)
    for rule in rules:
        for mark in marks[rule.id]:
            alike[mark].append(rule)
    return {
        id: list({other.id: other for mark in own for other in alike[mark] if other.id != id}.values())
        for id, own in marks.items()
    }


def _marks(rule: Rule) -> list[str]:
    """A trigger only says when to speak, so two rules may share one and say different things."""
    marks = [fingerprint(words_of(rule.text) or rule.text)]
    if rule.check and breakable(rule.check):
        marks.append(fingerprint({key: value for key, value in normal(rule.check).items() if key not in COMMON}))
    return marks
