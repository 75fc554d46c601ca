"""The miner for what the hook offered and the person did not answer: each such offer waits in the Inbox."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from limbic_tui.core.hook_files import offers
from limbic_tui.core.retyping import LEAST_COVERAGE, telling
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Quote
from limbic_tui.model.text import excerpt
from limbic_tui.propose.mining.lessons import ALONE, ORIGIN
from limbic_tui.store.home import Home
from limbic_tui.text.keys import filler_keys

MINER = "offers"
Offer = dict[str, Any]


def unanswered(home: Home, events: Sequence[Event]) -> Mined:
    """With those whose answer was undone. An offer has no card until its prompt has been replayed."""
    rules, found = home.rules.ids(), []
    for offer, evidence, replayed in _with_evidence(home, events):
        decided = offer["decided"] and offer["decided"]["rule"] in rules
        if replayed and offer["kind"] in ("said", "card") and not decided:
            card = Candidate(text=offer["text"], evidence=evidence, rank=ALONE, origin=ORIGIN)
            found.append(replace(card, kind="shortcut") if offer["chore"] else card)
    return Mined(MINER, tuple(reversed(found)))


def cite_prompts(home: Home, events: Sequence[Event]) -> None:
    """A rule that was decided in a session gets its quotes, of which the last was not yet in the ledger then."""
    for offer, evidence, _ in _with_evidence(home, events):
        if not offer["decided"] or offer["kind"] == "rule":
            continue
        with home.lock():
            rule = home.rules.get(offer["decided"]["rule"])
            missing = [event for event in evidence if rule and event.id not in rule.evidence_ids]
            if rule and missing and home.ledger.ids(Event).issuperset(event.id for event in missing):
                quotes = (Quote(event.id, event.ts[:10], excerpt(event.text)) for event in missing)
                home.rules.write(replace(rule, evidence=(*rule.evidence, *quotes)))


def _with_evidence(home: Home, events: Sequence[Event]) -> list[tuple[Offer, tuple[Event, ...], bool]]:
    """Each offer, the earlier prompts and its own as far as the ledger has them, and whether it has its own."""
    made = offers.exchanges(offers.read(str(home.path)))
    by_id, by_session = {event.id: event for event in events} if made else {}, defaultdict(list)
    for event in by_id.values():
        by_session[event.session].append(event)
    found = []
    for offer in made:
        prompt = _prompt_of(offer, by_session[offer["session"]])
        earlier = tuple(by_id[id] for id in offer["prompts"] if id in by_id and by_id[id] != prompt)
        found.append((offer, (*earlier, prompt) if prompt else earlier, prompt is not None))
    return found


def _prompt_of(offer: Offer, events: Sequence[Event]) -> Event | None:
    keys = telling(offer["text"], filler_keys())
    shared = {len(keys & telling(event.text, ())): event for event in reversed(events) if event.typed}
    most = max(shared, default=0)
    return shared[most] if most and most >= LEAST_COVERAGE / 2 * len(keys) else None
