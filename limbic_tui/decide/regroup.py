"""Merges and splits proposals. What comes of either is the person's own, and dream leaves it alone."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from limbic_tui.decide.journal import decide
from limbic_tui.decide.rules import find, title
from limbic_tui.model.candidate import card_fields, scope_of
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.rule import GLOBAL, Quote, Rule, new_id
from limbic_tui.propose.mining.lending import completed
from limbic_tui.propose.mining.lessons import reworded
from limbic_tui.store.home import Home


def merge(home: Home, ids: Sequence[str]) -> Rule:
    """Make one proposal of several. The first keeps its id and its sentence, and takes the evidence of all."""
    with home.lock():
        rules = list({rule.id: rule for rule in (_proposal(home, id) for id in ids)}.values())
        if len(rules) < 2:
            raise LimbicError("A merge needs two different proposals.", "Choose another one.")
        first, *rest = rules
        quotes = {quote.event: quote for rule in rules for quote in rule.evidence}
        merged = replace(
            first,
            seal=None,
            evidence=tuple(sorted(quotes.values(), key=lambda quote: quote.day)),
            scope=first.scope if all(rule.scope == first.scope for rule in rest) else GLOBAL,
            rank=max(rule.rank for rule in rules),
            notes="\n\n".join(rule.notes for rule in rules if rule.notes),
        )
        changes = [(first, merged), *((rule, None) for rule in rest)]
        decide(home, f"Merged {len(rules)} proposals into {title(merged)}", rules=changes)
    return merged


def split(home: Home, id: str, event_ids: Iterable[str]) -> Rule:
    """Move some of a proposal's evidence to a new proposal, worded from that evidence, and return the new one."""
    moving = set(event_ids)
    events = {event.id: event for event in home.ledger.all(Event)}
    with home.lock():
        old = _proposal(home, id)
        if strangers := moving.difference(old.evidence_ids):
            raise LimbicError(f"{min(strangers)} is no evidence for {title(old)}.", "Choose among its quotes.")
        taken = tuple(quote for quote in old.evidence if quote.event in moving)
        left = tuple(quote for quote in old.evidence if quote.event not in moving)
        if not taken or not left:
            raise LimbicError("A split needs evidence on both sides.", "Choose some of the quotes, but not all.")

        def scope(quotes: Sequence[Quote]) -> str:
            known = [events[quote.event] for quote in quotes if quote.event in events]
            return scope_of(known) if known else old.scope

        cited = [events.get(q.event) or Event(id=q.event, ts=q.day, text=q.text) for q in taken]
        worded = completed(replace(reworded(cited, old.text), kind=old.kind))
        new = Rule(
            id=new_id(worded.text, home.rules.ids()),
            scope=scope(taken),
            evidence=taken,
            created=home.stamp(),
            **card_fields(replace(worded, kind=old.kind, rank=old.rank)),
        )
        kept = replace(old, seal=None, evidence=left, scope=scope(left))
        decide(home, f"Split {title(old)}", rules=[(old, kept), (None, new)])
    return new


def _proposal(home: Home, id: str) -> Rule:
    rule = find(home, id)
    if rule.status != "proposed":
        raise LimbicError(f"{title(rule)} is {rule.status}.", "Only proposals can be merged or split.")
    if rule.replaces:
        raise LimbicError(f"{title(rule)} proposes a change to a rule that you have.", "Accept, edit or reject it.")
    return rule
