"""Keeps from agents whatever would give a rule away to a session that is held out of it.

It is kept from both arms alike. Memory then adds nothing to either, and no caller has to know a session's arm.
"""

from collections.abc import Iterable

from limbic_tui.detect.catalogue import family_of
from limbic_tui.detect.words import plain_terms
from limbic_tui.memory.index import features
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import GLOBAL, Rule

# Far looser than what counts as a repeat of a rule: a memory that is withheld in error costs little.
OVERLAP = 0.5  # share of the shorter text's terms
MOST_QUOTES = 20


class Screen:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = [
            (
                rule,
                frozenset(rule.evidence_ids),
                {family_of(rule), *features(rule.text).families},
                [_terms(text) for text in (rule.text, *(quote.text for quote in rule.evidence[:MOST_QUOTES]))],
            )
            for rule in rules
        ]

    def rule_behind(self, memory: Memory, project: str | None = None) -> Rule | None:
        """A rule that the memory is evidence for or speaks of. `project` is where it would be given, if known."""
        for rule, cited, families, wordings in self._rules:
            if not cited.isdisjoint((memory.id, *memory.sources)):
                return rule
            if project is None or rule.scope in (GLOBAL, project, memory.project):
                text = f"{memory.text} {memory.why}".strip()
                own = _terms(text)
                if not families.isdisjoint(features(text).families) or any(_alike(own, each) for each in wordings):
                    return rule
        return None


def _terms(text: str) -> frozenset[str]:
    return frozenset(features(text).terms) - plain_terms()


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared, shorter = len(one & other), min(len(one), len(other))
    return shared > 0 and shared >= max(OVERLAP * shorter, min(2, shorter))
