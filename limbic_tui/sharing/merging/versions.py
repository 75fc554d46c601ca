"""Joins several homes' versions of one rule, part by part."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.decide.identity.lineage import decision
from limbic_tui.decide.identity.parts import PARTS, SENTENCE, mark_of, values_of
from limbic_tui.model.rule import IN_FORCE, Rule
from limbic_tui.store.forgotten import Forgotten
from limbic_tui.store.lineages import Edit, Weight
from limbic_tui.upkeep.forget import unquoted


class Version(NamedTuple):
    """One home's copy of a rule. `rule` is None for one that was taken out of force and is gone."""

    id: str
    rule: Rule | None
    names: frozenset[str]
    changed: str
    edits: Mapping[str, Edit]
    ours: bool = False

    def is_in(self, forgotten: Forgotten) -> bool:
        """Whether it goes with its project: one that was resumed keeps the rules that were touched since."""
        return self.rule is not None and forgotten.has_project(self.rule.scope, self.changed or self.rule.created)


class Lost(Struct, frozen=True):
    """An edit that gave way to a later one, which was made without knowing of it."""

    rule: str
    part: str
    value: str
    here: bool  # else it was the pack's


class Joined(NamedTuple):
    rule: Rule
    edits: dict[str, Edit]
    lost: list[Lost]


class _Part(NamedTuple):
    """One version's part."""

    edit: Edit
    rule: Rule
    version: Version


def precedence(version: Version) -> tuple[str, bool, bool, str, bool]:
    """Orders whole versions. The greatest says whether the rule is gone, and stands if none was ever touched."""
    rule = version.rule
    decided = rule is not None and rule.status != "proposed"
    return version.changed, rule is not None, decided, decision(rule) if rule else "", version.ours


def left_of(version: Version, forgotten: Forgotten) -> Version:
    """What forgetting leaves of it, which is what it would have left in the home that it comes from."""
    if version.rule is None:
        return version
    rule = None if version.is_in(forgotten) else unquoted(version.rule, forgotten.has)
    if rule is None:
        return version._replace(rule=None, changed="" if version.rule.status in IN_FORCE else version.changed)
    reworded = mark_of(rule, SENTENCE) != mark_of(version.rule, SENTENCE)
    return version._replace(rule=rule, edits={**version.edits, SENTENCE: Edit()} if reworded else version.edits)


def join(latest: Rule, group: Sequence[Version]) -> Joined:
    """The rule that has the weightiest edit of each part, and the evidence of all. `latest` gives the rest."""
    touched = [version for version in group if version.changed] or [max(group, key=precedence)]
    rule, edits, lost = _with_evidence(latest, group), {}, []
    for name in PARTS:
        parts = [_part(version, version.rule, name) for version in touched if version.rule]
        best = max(parts, key=lambda part: (part.edit.weight, part.edit.at, part.edit.mark, precedence(part.version)))
        alike = [part.edit for part in parts if part.edit.mark == best.edit.mark]
        over = frozenset(at for edit in alike for at in (edit.at, *edit.over)) - {"", best.edit.at}
        rule, edits[name] = replace(rule, **values_of(best.rule, name)), replace(best.edit, over=over)
        lost += [
            Lost(latest.id, name, _shown(part.rule, name), part.version.ours)
            for part in parts
            if part.edit.weight == Weight.EDITED and part.edit not in alike and part.edit.at not in over
        ]
    return Joined(rule, edits, lost)


def _part(version: Version, rule: Rule, name: str) -> _Part:
    """The mark is taken anew, since the rule's project may have another name here."""
    return _Part(replace(version.edits.get(name, Edit()), mark=mark_of(rule, name)), rule, version)


def _shown(rule: Rule, part: str) -> str:
    values = (value for name in PARTS[part] if (value := getattr(rule, name)) not in (None, ()))
    return " ".join(value if isinstance(value, str) else msgspec.json.encode(value).decode() for value in values)


def _with_evidence(rule: Rule, group: Sequence[Version]) -> Rule:
    quotes = {quote.event: quote for version in group if version.rule for quote in version.rule.evidence}
    if quotes.keys() == set(rule.evidence_ids):
        return rule
    return replace(rule, evidence=tuple(sorted(quotes.values(), key=lambda quote: (quote.day, quote.event))))
