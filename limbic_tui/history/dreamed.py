"""Tells whether the cards are current: whether dream has seen all that the ledger holds."""

from limbic_tui.model.event import Event
from limbic_tui.store.home import Home

DREAMED = "dreamed"  # a document: how many events there were when dream last ran


def is_dreamed(home: Home) -> bool:
    return home.load(DREAMED, int, -1) == len(home.ledger.all(Event))
