"""Reads the ledger's records for a front end, and tells when they have changed."""

from typing import TypeVar

from limbic_tui.model.record import Record
from limbic_tui.store.cursors import cursors
from limbic_tui.store.home import Home

R = TypeVar("R", bound=Record)


def records(home: Home, kind: type[R]) -> list[R]:
    """Every record of one kind, oldest first."""
    return home.ledger.all(kind)


def is_empty(home: Home) -> bool:
    return not home.ledger.months()


def signature(home: Home) -> object:
    """A value that changes whenever any record does."""
    return home.ledger.signature()


def replay_unfinished(home: Home) -> bool:
    """Whether a replay is running or was cut short, so that the records cover only part of the history."""
    return cursors(home).unfinished


def replay_finished(home: Home) -> bool:
    """There has been a replay, and the last one ran to its end."""
    read = cursors(home)
    return bool(read.last) and not read.unfinished
