"""Context-free copies of prompts, from a client's list or an older ledger, give way to the transcript that has them."""

from collections.abc import Sequence

from msgspec.structs import replace

from limbic_tui.model.event import Event
from limbic_tui.model.text import excerpt
from limbic_tui.store.home import Home

OPENING = 120  # characters that tell two prompts apart, however each copy was cut


def same_words(text: str) -> str:
    return excerpt(text)[:OPENING]


def heirs(copies: Sequence[Event], events: Sequence[Event]) -> dict[str, Event]:
    """For the id of each copy, the event that takes its place, where one can be told."""
    if not copies:
        return {}
    by_time = {event.ts: event for event in events if event.kind == "prompt"}
    by_words = {same_words(event.text): event for event in events if event.kind == "prompt"}
    pairs = ((copy, by_time.get(copy.ts) or by_words.get(same_words(copy.text))) for copy in copies)
    return {copy.id: heir for copy, heir in pairs if heir and copy.kind in ("prompt", "example")}


def hand_over(home: Home, moves: dict[str, Event]) -> None:
    """Have the rules that cite a copy cite its heir."""
    with home.lock():
        for rule in home.rules.all():
            if not moves.keys().isdisjoint(rule.evidence_ids):
                quotes = (replace(q, event=moves[q.event].id) if q.event in moves else q for q in rule.evidence)
                home.rules.write(replace(rule, evidence=tuple({quote.event: quote for quote in quotes}.values())))
