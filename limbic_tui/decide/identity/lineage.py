"""Knows a rule on any machine, through every rewording, and when the person last decided anything about it.

A rule is named by each sentence and scope that it has had. Two machines' rules are one if they share a name. This is
kept beside the files, because a file's time also moves when limbic adds evidence, converts it or shares it.
"""

from collections.abc import Container
from itertools import count

from msgspec.structs import replace

from limbic_tui.decide.identity.parts import SENTENCE, edited_parts, edits_of, first_edits
from limbic_tui.model.clock import after, stamp_at
from limbic_tui.model.rule import GLOBAL, IN_FORCE, INHERITED, Rule, fingerprint, miner_of, scope_mark
from limbic_tui.store.home import Home
from limbic_tui.store.lineages import Edit, Lineage, Lineages, read_lineages


def decision(rule: Rule) -> str:
    """A fingerprint of all that the person decides about a rule, the same on every machine."""
    if rule.status in ("rejected", "retired"):  # forgetting may reword one
        return fingerprint([rule.status, rule.decided])
    chosen = [rule.scope == GLOBAL, rule.status, rule.kind, rule.holdout, rule.notes, rule.tested_since or None]
    return fingerprint([rule.content, rule.decided, *chosen])


def lineage_of(rule: Rule, names: frozenset[str], changed: str, edits: dict[str, Edit]) -> Lineage:
    seen = decision(rule) + scope_mark(rule.scope)
    return Lineage(names, changed, seen, rule.created, rule.status in IN_FORCE, edits)


def lineages(home: Home, decided: Container[str] = ()) -> Lineages:
    """The lineages, brought up to date with the rule files. A change is a hand's or a miner's, unless `decided`."""
    known = read_lineages(home)
    rules, files = {rule.id: rule for rule in home.rules.all()}, home.rules.ids()
    found = Lineages({}, list(known.gone))
    for id, old in known.rules.items():
        same_rule = id in rules and (rules[id].created == old.created or id in decided)
        not_loading = id not in rules and id.lower() in files
        if same_rule or not_loading:
            found.rules[id] = old
        elif old.changed and not old.in_force and id not in decided:
            found.gone.append(Lineage(old.names, old.changed))
    held = {name for each in found.rules.values() for name in each.names}
    for rule in sorted(rules.values(), key=lambda rule: (rule.created, rule.id)):
        old = found.rules.get(rule.id, Lineage())
        new = _followed(home, rule, old, rule.id in decided)
        if new.seen != old.seen:
            held.add(name := _name(rule, held, old.names))
            new = replace(new, names=old.names | {name})
        found.rules[rule.id] = new
    return found


def _followed(home: Home, rule: Rule, old: Lineage, decided: bool) -> Lineage:
    """A rule's lineage, with whatever has changed in its file dated."""
    new = lineage_of(rule, old.names, old.changed, old.edits)
    undivided = bool(old.seen) and not old.edits  # as format 1 left it
    edited = set() if undivided else edited_parts(rule, old.edits)
    if not decided and _is_reworded_by_forgetting(rule):
        edited.discard(SENTENCE)
    if new.seen != old.seen or edited:
        new = replace(new, changed=after(old.changed, home.stamp()) if decided else _dated(home, rule, old))
    if undivided:
        return replace(new, edits=first_edits(rule, new.changed))
    by_person = edited if new.changed != old.changed else set()
    return replace(new, edits=edits_of(rule, old.edits, by_person, new.changed))


def _is_reworded_by_forgetting(rule: Rule) -> bool:
    """A rule that was turned down takes the words of a quote that is left, when its own may be a forgotten one."""
    stand_ins = (quote.text or rule.status for quote in rule.evidence)
    return rule.status not in (*IN_FORCE, "proposed") and rule.text in stand_ins


def _name(rule: Rule, held: Container[str], own: Container[str]) -> str:
    """A name for a rule's sentence and scope that no other rule holds, even one that once had the same words."""
    names = (fingerprint([rule.text, bool(rule.replaces), n]) + scope_mark(rule.scope) for n in count())
    return next(name for name in names if name in own or name not in held)


def _dated(home: Home, rule: Rule, old: Lineage) -> str:
    """When the person last changed a rule. For an edit by hand, that is the file's time."""
    if rule.just_arrived or miner_of(rule):
        return old.changed
    if not old.seen and (rule.decided or rule.origin == INHERITED):
        return rule.decided or rule.created
    return after(old.changed, stamp_at(home.rules.path(rule.id).stat().st_mtime))
