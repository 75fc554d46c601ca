"""Dreams with a model: it reads the prompts for repeats, and their cards come before any other question."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.dream.local import Dreamed, dream, waiting
from limbic_tui.insight import strategies
from limbic_tui.memory import consolidation
from limbic_tui.model.candidate import Mined
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.oracle.asking import Oracle
from limbic_tui.propose.by_model import cards
from limbic_tui.propose.by_model.findings import Findings, findings_of
from limbic_tui.propose.by_model.reading import read_for_repeats
from limbic_tui.propose.derive.by_model import with_checks
from limbic_tui.store.home import Home
from limbic_tui.text.remarks import conversations


def dream_with(
    home: Home,
    oracle: Oracle,
    minimum: int = 2,
    claude_md: Path | None = None,
    on_cards: Callable[[], object] | None = None,
    after_cards: Callable[[], object] | None = None,
) -> Dreamed:
    """Proposes rules with a model's help. What was paid for reaches the Inbox even if the run is cancelled.

    With `on_cards`, each call's cards go to the Inbox at once, and it is called then. `after_cards` is called when the
    repeats have their cards and checks, before any other question is asked.
    """

    def repeats() -> list[Mined]:
        return _mined(home, findings_of(home, oracle.model), minimum)

    def propose(mined: Sequence[Mined]) -> Dreamed:
        return dream(home, minimum=minimum, mined=mined, claude_md=claude_md)

    before, anything_found = _proposed(home), False
    for found in read_for_repeats(home, oracle, claude_md):
        anything_found = anything_found or bool(found)
        if found and on_cards:
            propose(repeats())
            on_cards()
    checked = [replace(each, candidates=with_checks(oracle, each.candidates)) for each in repeats()]
    if after_cards:
        if anything_found and not oracle.progress.cancelled:
            propose(checked)
            if on_cards:
                on_cards()
        after_cards()
    precedents: list[Mined] = []
    if not oracle.progress.cancelled:
        precedents = strategies.mine_with_model(home, oracle)
        consolidation.add_meanings(home, oracle)
    if oracle.dry_run:
        return waiting(home)
    dreamed = propose([*checked, *precedents])
    after = _proposed(home)
    return replace(dreamed, new=tuple(sorted(after - before)), dropped=tuple(sorted(before - after)))


def _mined(home: Home, found: Findings, minimum: int) -> list[Mined]:
    """Nothing until this model has found a repeat, so that a poor model takes no earlier proposal away."""
    if not found.repeats:
        return []
    events = {event.id: event for event in home.ledger.all(Event)}
    roots = conversations({session.id: session for session in home.ledger.all(Session)})
    return [cards.mined(found, events, roots, minimum)]


def _proposed(home: Home) -> set[str]:
    return {rule.id for rule in home.rules.all() if rule.status == "proposed"}
