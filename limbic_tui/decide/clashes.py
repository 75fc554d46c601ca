"""Finds the few rules that one may contradict or repeat, so that no rule is compared with all the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.propose.existing.coverage import bans_of, lesson_in
from limbic_tui.text.catalogue import families, family_of, opposed
from limbic_tui.text.stance import OVERLAP
from limbic_tui.text.twins import twin_marks

ANY_SCOPE = ""


class Suspects:
    """An index of rules. Each is filed under what it says, and looks up what would clash with that."""

    def __init__(self, every: Sequence[Rule]) -> None:
        self._asking = Counter(term for rule in every for term in lesson_in(rule.text, "").stance.wanted)
        self._filed: dict[tuple[str, Hashable], list[Rule]] = defaultdict(list)

    def add(self, rule: Rule) -> None:
        for key, _ in self._keys(rule, family=""):
            for scope in (ANY_SCOPE, rule.scope):
                self._filed[scope, key].append(rule)

    def of(self, rule: Rule) -> Iterator[Rule]:
        """Each added rule that a session may get with this one, and that may clash with it."""
        scopes, met = (ANY_SCOPE,) if rule.scope == GLOBAL else (GLOBAL, rule.scope), {rule.id, rule.replaces}
        sought = (key for _, keys in self._keys(rule, family_of(rule)) for key in keys)
        for other in (other for key in sought for scope in scopes for other in self._filed.get((scope, key), ())):
            if other.id not in met:
                met.add(other.id)
                yield other

    def _keys(self, rule: Rule, family: str) -> Iterator[tuple[Hashable, list[Hashable]]]:
        """Each key that the rule is filed under, with the keys that clash with it."""
        lesson = lesson_in(rule.text, family)
        for mark in twin_marks(rule):
            yield ("says", mark), [("says", mark)]
        for own in sorted(lesson.families):
            yield ("family", own), [("family", other) for other in families() if opposed(own, other)]
        for command in sorted(bans_of(rule)):
            yield ("bans", command), [("offers", command)]
        if rule.check and (command := str(rule.check.get("instead", ""))):
            yield ("offers", command), [("bans", command)]
        for term in sorted(lesson.stance.wanted):
            yield ("wants", term), [("shuns", term)]
        for term in self._rarest(lesson.stance.shunned):
            yield ("shuns", term), [("wants", term)]

    def _rarest(self, shunned: frozenset[str]) -> list[str]:
        """So many of a ban's terms that a sentence which contradicts it must ask for one of them."""
        spared = math.ceil(OVERLAP * len(shunned)) - 1
        return sorted(shunned, key=lambda term: (self._asking[term], term))[: len(shunned) - spared]
