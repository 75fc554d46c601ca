"""Merges the rules of a pack with those of a home."""

import re

from msgspec.structs import replace

from limbic_tui.model.rule import IN_FORCE, Rule
from limbic_tui.service.decisions import decide
from limbic_tui.service.pack import Versions, decision, versions
from limbic_tui.store.forgotten import FOR_GOOD, Forgotten, hashed
from limbic_tui.store.home import Home


def merge_rules(home: Home, theirs: list[tuple[Rule, str]], forgotten: Forgotten) -> tuple[dict[str, str], list[Rule]]:
    """The person's later decision stands, and evidence adds up. Returns each rule's id here, and the changed rules."""
    dated: Versions = versions(home)
    unpaired, taken = home.rules.all(), home.rules.ids()
    renamed: dict[str, str] = {}
    changes: list[tuple[Rule | None, Rule]] = []
    for rule, when in theirs:
        ours = _twin(rule, unpaired)
        evidence = {
            q.event: q for q in (*rule.evidence, *(ours.evidence if ours else ())) if not forgotten.has(q.event)
        }
        unapproved = rule.status not in IN_FORCE and any(map(forgotten.has, rule.evidence_ids))  # it may be a quote
        id = renamed[rule.id] = ours.id if ours else _free(rule.id, taken)
        taken.add(id)
        unpaired = [other for other in unpaired if other is not ours]
        if unapproved or forgotten.projects.get(hashed(rule.scope)) == FOR_GOOD:
            continue
        stands = ours if ours and dated[id][::-1] >= (when, decision(rule)) else rule
        dated[id] = dated[id] if stands is ours else (decision(rule), when)
        fresh = evidence.keys() != set(stands.evidence_ids)
        quotes = tuple(sorted(evidence.values(), key=lambda q: (q.day, q.event))) if fresh else stands.evidence
        if (merged := replace(stands, id=id, evidence=quotes)) != ours:
            changes.append((ours, merged))
    if changes:
        decide(home, "Merged a pack's rules", rules=changes)
    home.save("rule-versions", dated)
    return renamed, [rule for _, rule in changes]


def _twin(rule: Rule, ours: list[Rule]) -> Rule | None:
    """Two machines name the same lesson alike, but for the number that tells namesakes apart."""

    def likeness(other: Rule) -> tuple[bool, bool]:
        namesake = re.sub(r"-\d+$", "", other.id) == re.sub(r"-\d+$", "", rule.id)
        said = (other.text, other.scope, bool(other.replaces)) == (rule.text, rule.scope, bool(rule.replaces))
        shared = not set(other.evidence_ids).isdisjoint(rule.evidence_ids) or not (other.evidence or rule.evidence)
        return said, namesake and other.created == rule.created and shared

    best = max(ours, key=likeness, default=None)
    return best if best and any(likeness(best)) else None


def _free(id: str, taken: set[str]) -> str:
    return next(name for n in range(1, len(taken) + 2) if (name := id if n == 1 else f"{id}-{n}").lower() not in taken)
