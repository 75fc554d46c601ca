"""Merges the rules of a pack with those of a home. The person's later decision stands, and evidence adds up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.decide.identity.lineage import Lineage, Lineages, decision, lineage_of, lineages, write_lineages
from limbic_tui.decide.identity.renaming import Renaming
from limbic_tui.decide.journal import decide
from limbic_tui.model.rule import IN_FORCE, Rule, free_id, miner_of
from limbic_tui.store.forgotten import Forgotten
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import unquoted

Change = tuple[Rule | None, Rule | None]


class Version(NamedTuple):
    """One home's copy of a rule. `rule` is None for one that was taken out of force and is gone."""

    id: str
    rule: Rule | None
    names: frozenset[str]
    changed: str
    ours: bool = False

    def is_in(self, forgotten: Forgotten) -> bool:
        """Whether it goes with its project: one that was resumed keeps the rules that were touched since."""
        return self.rule is not None and forgotten.has_project(self.rule.scope, self.changed or self.rule.created)


class _Group(NamedTuple):
    names: frozenset[str]
    members: list[Version]


def versions(home: Home, known: Lineages) -> list[Version]:
    live = ((rule, known.rules[rule.id]) for rule in home.rules.all())
    gone = (Version("", None, each.names, each.changed) for each in known.gone)
    return [*(Version(rule.id, rule, each.names, each.changed, ours=True) for rule, each in live), *gone]


def merge_rules(home: Home, theirs: Sequence[Version], forgotten: Forgotten) -> tuple[dict[str, str], list[Change]]:
    """Returns the id here of each of their rules, and what changed."""
    known, taken = lineages(home), home.rules.ids()
    before = {rule.id: rule for rule in home.rules.all()}
    joined = Lineages({id: each for id, each in known.rules.items() if id not in before})
    our_ids: dict[str, str] = {}  # each id, and what it becomes
    their_ids: dict[str, str] = {}
    standing: list[tuple[Version, Rule]] = []
    for group in _groups(_left(version, forgotten) for version in (*versions(home, known), *theirs)):
        last, names = max(group, key=_precedence), frozenset().union(*(version.names for version in group))
        own = sorted(version.id for version in group if version.ours)
        id = own[0] if own else free_id(last.id or max(version.id for version in group), taken)
        taken.add(id.lower())
        for version in group:
            ids = our_ids if version.ours else their_ids
            ids[version.id] = id
        if last.rule:
            standing.append((last._replace(names=names), _with_evidence(replace(last.rule, id=id), group)))
        elif last.changed:
            joined.gone.append(Lineage(names, last.changed))
    after = {rule.id: _relinked(rule, our_ids if last.ours else their_ids) for last, rule in standing}
    joined.rules |= {rule.id: lineage_of(rule, last.names, last.changed) for last, rule in standing}
    changes = [(before.get(id), after.get(id)) for id in sorted(before | after) if before.get(id) != after.get(id)]
    if doubles := {old: new for old, new in our_ids.items() if old != new}:
        Renaming({}, doubles).measurements(home)
    mined = [change for change in changes if all(miner_of(rule) for rule in change if rule)]
    for old, new in mined:  # outside the journal, since dream may change them again
        if new:
            home.rules.write(new)
        elif old:
            home.rules.delete(old.id)
    if decided := [change for change in changes if change not in mined]:
        decide(home, "Merged a pack's rules", rules=decided)
    write_lineages(home, joined)
    return their_ids, changes


def _left(version: Version, forgotten: Forgotten) -> Version:
    """What forgetting leaves of it, which is what it would have left in the home that it comes from."""
    if version.rule is None:
        return version
    rule = None if version.is_in(forgotten) else unquoted(version.rule, forgotten.has)
    return version._replace(rule=rule, changed="" if not rule and version.rule.status in IN_FORCE else version.changed)


def _groups(every: Iterable[Version]) -> list[list[Version]]:
    """The versions of each rule: those that share a name, directly or through others."""
    groups: list[_Group] = []
    for version in every:
        met = [group for group in groups if group.names & version.names]
        groups = [group for group in groups if not group.names & version.names]
        members = [version, *(member for group in met for member in group.members)]
        groups.append(_Group(version.names.union(*(group.names for group in met)), members))
    return [group.members for group in groups]


def _precedence(version: Version) -> tuple[str, bool, bool, str, bool]:
    rule = version.rule
    decided = rule is not None and rule.status != "proposed"
    return version.changed, rule is not None, decided, decision(rule) if rule else "", version.ours


def _with_evidence(rule: Rule, group: Sequence[Version]) -> Rule:
    quotes = {quote.event: quote for version in group if version.rule for quote in version.rule.evidence}
    if quotes.keys() == set(rule.evidence_ids):
        return rule
    return replace(rule, evidence=tuple(sorted(quotes.values(), key=lambda quote: (quote.day, quote.event))))


def _relinked(rule: Rule, ids: dict[str, str]) -> Rule:
    conflicts = tuple(dict.fromkeys(ids.get(id, id) for id in rule.conflicts))
    return replace(rule, conflicts=conflicts, replaces=rule.replaces and ids.get(rule.replaces, rule.replaces))
