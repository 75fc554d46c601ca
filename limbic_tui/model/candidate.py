"""What a miner gives to the reconciler."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from limbic_tui.model.event import Event
from limbic_tui.model.rule import GLOBAL, Kind, Level, Quote, Rule


class Candidate(Struct, frozen=True, kw_only=True):
    """A proposal that has no file yet. `rank` is the chance, from 0 to 1, that it is worth accepting."""

    text: str
    evidence: tuple[Event, ...]
    rank: float
    origin: str
    scope: str = ""  # left empty, it follows the evidence
    kind: Kind = "correction"
    level: Level = "note"
    check: dict[str, Any] | None = None
    must_fire: tuple[str, ...] = ()
    must_pass: tuple[str, ...] = ()
    advice: str = ""
    loaded_by: tuple[str, ...] = ()
    replaces: str = ""
    opposed: tuple[Quote, ...] = ()
    weak: bool = False
    standing: bool = False  # the person said that it is meant to last, so it need not be a repeat
    name: str = ""  # the words of its id, where the first words of its sentence say nothing


def card_fields(candidate: Candidate) -> dict[str, Any]:
    """What a candidate gives to its rule as it is: every field that the two share, but for scope and evidence."""
    shared = set(Candidate.__struct_fields__) & set(Rule.__struct_fields__) - {"scope", "evidence"}
    return {name: getattr(candidate, name) for name in shared}


class Mined(Struct, frozen=True):
    """All that one miner has to propose. Its earlier proposals that are not among these go.

    `read` holds the events that it judged in place of the local miner, whose proposals from those alone are then weak,
    unless they are standing wishes.
    """

    miner: str
    candidates: tuple[Candidate, ...]
    read: frozenset[str] = frozenset()


def scope_of(evidence: Iterable[Event]) -> str:
    """The one project that the events come from, or global if there are several."""
    projects = {event.project for event in evidence if event.project}
    return projects.pop() if len(projects) == 1 else GLOBAL
