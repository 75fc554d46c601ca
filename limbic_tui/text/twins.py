"""Finds rules that are one rule twice: a session that is held out of one still gets the other."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from limbic_tui.checks.language import breakable, normal
from limbic_tui.checks.schema import COMMON
from limbic_tui.model.rule import Rule, fingerprint
from limbic_tui.text.same import essence


def twins(rules: Sequence[Rule]) -> dict[str, list[Rule]]:
    """For each rule's id, the others that give the same instruction or have the same check, whatever their scope."""
    marks = {rule.id: twin_marks(rule) for rule in rules}
    alike: dict[Hashable, list[Rule]] = defaultdict(list)
    for rule in rules:
        for mark in marks[rule.id]:
            alike[mark].append(rule)
    return {
        id: list({other.id: other for mark in own for other in alike[mark] if other.id != id}.values())
        for id, own in marks.items()
    }


def twin_marks(rule: Rule) -> list[Hashable]:
    """What a twin would share with the rule. A mere trigger is left out: it says when to speak, and not what."""
    marks = [essence(rule.text)]
    if rule.check and breakable(rule.check):
        marks.append(fingerprint({key: value for key, value in normal(rule.check).items() if key not in COMMON}))
    return marks
