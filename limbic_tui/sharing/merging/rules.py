"""Merges the rules of a pack with those of a home: finds the versions of each rule, and stores what they give."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.decide.identity.lineage import lineage_of, lineages
from limbic_tui.decide.identity.parts import SENTENCE, mark_of
from limbic_tui.decide.identity.renaming import Renaming
from limbic_tui.decide.journal import decide
from limbic_tui.model.rule import Rule, free_id, miner_of
from limbic_tui.sharing.merging.versions import Joined, Lost, Version, join, left_of, precedence
from limbic_tui.store.forgotten import Forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.lineages import Edit, Lineage, Lineages, write_lineages
from limbic_tui.upkeep.forget import unquoted

UNTOLD = "not-kept"  # the state document that holds lost edits until a merge has run to its end and named them
Change = tuple[Rule | None, Rule | None]


class MergedRules(NamedTuple):
    ids: dict[str, str]  # the id here of each of the pack's rules
    changes: list[Change]
    lost: list[Lost]


def versions(home: Home, known: Lineages) -> list[Version]:
    live = ((rule, known.rules[rule.id]) for rule in home.rules.all())
    gone = (Version("", None, each.names, each.changed, {}) for each in known.gone)
    return [*(Version(rule.id, rule, each.names, each.changed, each.edits, ours=True) for rule, each in live), *gone]


def merge_rules(home: Home, theirs: Sequence[Version], forgotten: Forgotten) -> MergedRules:
    known, taken = lineages(home), home.rules.ids()
    before = {rule.id: rule for rule in home.rules.all()}
    merged = Lineages({id: each for id, each in known.rules.items() if id not in before})
    our_ids: dict[str, str] = {}  # each id, and what it becomes
    their_ids: dict[str, str] = {}
    standing: list[tuple[Version, Joined]] = []
    for whole in _groups([*versions(home, known), *theirs]):
        group = [left_of(version, forgotten) for version in whole]
        last, names = max(group, key=precedence), frozenset().union(*(version.names for version in group))
        own = sorted(version.id for version in group if version.ours)
        id = own[0] if own else free_id(last.id or max(version.id for version in group), taken)
        taken.add(id.lower())
        for version in group:
            ids = our_ids if version.ours else their_ids
            ids[version.id] = id
        if last.rule:
            joined = join(replace(last.rule, id=id), group)
            standing.append((last._replace(names=names), _unquoted(joined, whole, forgotten)))
        elif last.changed:
            merged.gone.append(Lineage(names, last.changed))
    after = {each.rule.id: _relinked(each.rule, our_ids if last.ours else their_ids) for last, each in standing}
    merged.rules |= {e.rule.id: lineage_of(e.rule, last.names, last.changed, e.edits) for last, e in standing}
    changes = [(before.get(id), after.get(id)) for id in sorted(before | after) if before.get(id) != after.get(id)]
    if doubles := {old: new for old, new in our_ids.items() if old != new}:
        Renaming({}, doubles).measurements(home)
    lost = list(dict.fromkeys([*home.load(UNTOLD, list[Lost], []), *(e for _, each in standing for e in each.lost)]))
    if lost:
        home.save(UNTOLD, lost)
    _store(home, changes, merged)
    return MergedRules(their_ids, changes, lost)


def _store(home: Home, changes: list[Change], merged: Lineages) -> None:
    decided = []
    for old, new in changes:
        if not all(miner_of(rule) for rule in (old, new) if rule):
            decided.append((old, new))
        elif new:  # outside the journal, since dream may change it again
            home.rules.write(new)
        elif old:
            home.rules.delete(old.id)
    if decided:
        decide(home, "Merged a pack's rules", rules=decided, merged=merged)
    write_lineages(home, merged)


def _groups(every: Sequence[Version]) -> list[list[Version]]:
    """The versions of each rule: those that share a name, directly or through others."""
    holders: dict[str, list[int]] = defaultdict(list)
    for at, version in enumerate(every):
        for name in version.names:
            holders[name].append(at)
    groups, placed = [], set()
    for first in range(len(every)):
        members, waiting = [], [first]
        while waiting:
            if (at := waiting.pop()) not in placed:
                placed.add(at)
                members.append(every[at])
                waiting += [other for name in every[at].names for other in holders.pop(name, ())]
        if members:
            groups.append(members)
    return groups


def _unquoted(joined: Joined, whole: Sequence[Version], forgotten: Forgotten) -> Joined:
    """A sentence that one home kept because it was in force there must not come back in a rule that is turned down."""
    gone = [quote for each in whole if each.rule for quote in each.rule.evidence if forgotten.has(quote.event)]
    rule = unquoted(replace(joined.rule, evidence=(*joined.rule.evidence, *gone)), forgotten.has) or joined.rule
    if rule == joined.rule:
        return joined
    return joined._replace(rule=rule, edits=joined.edits | {SENTENCE: Edit(mark_of(rule, SENTENCE))})


def _relinked(rule: Rule, ids: dict[str, str]) -> Rule:
    conflicts = tuple(dict.fromkeys(ids.get(id, id) for id in rule.conflicts))
    return replace(rule, conflicts=conflicts, replaces=rule.replaces and ids.get(rule.replaces, rule.replaces))
