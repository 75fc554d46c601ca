"""Chains: corrective prompts in a row."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.model.event import Event


class Chain(Struct, frozen=True):
    """Its events are in order, and never empty."""

    events: tuple[Event, ...]

    @property
    def id(self) -> str:
        return self.events[0].id

    @property
    def ts(self) -> str:
        return self.events[0].ts

    @property
    def session(self) -> str:
        return self.events[0].session

    @property
    def project(self) -> str:
        return self.events[0].project

    @property
    def surprise(self) -> float:
        return self.events[-1].surprise


def chained(events: Iterable[Event]) -> list[Event]:
    """The events of one session, in order and with `chain` set. What nobody typed neither extends nor ends a chain."""
    result = []
    length = 0
    for event in _in_order(events):
        if event.typed:
            length = length + 1 if event.corrective else 0
        position = length if event.typed else 0
        result.append(event if event.chain == position else replace(event, chain=position))
    return result


def chains_of(events: Iterable[Event]) -> list[Chain]:
    """The chains among chained events of any sessions, oldest first."""
    runs: dict[str, list[list[Event]]] = defaultdict(list)
    for event in _in_order(event for event in events if event.chain):
        session = runs[event.session]
        if session and event.chain > session[-1][-1].chain:
            session[-1].append(event)
        else:
            session.append([event])
    chains = (Chain(tuple(run)) for session in runs.values() for run in session)
    return sorted(chains, key=lambda chain: (chain.ts, chain.session, chain.events[0].order))


def _in_order(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: (event.order, event.ts, event.id))
