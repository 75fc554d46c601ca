"""The families of lessons that many people repeat, read from `rules/`, and the cues that recognise them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from limbic_tui.model.rule import Rule
from limbic_tui.model.shipped import shipped
from limbic_tui.store.rule_format import load_yaml
from limbic_tui.text.clauses import Clause

ORIGIN = "catalogue:"
REACH = 10  # words between the parts of a cue; further apart, they belong to different thoughts
CLOSE = 3  # words between parts that are joined by +, enough for "add a unit test"

Choice = frozenset[str]
Part = tuple[Choice, ...]


class Family(Struct, frozen=True, forbid_unknown_fields=True):
    """rules/README.md explains each key."""

    name: str
    text: str
    cues: tuple[str, ...]
    unless: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    advice: str = ""
    check: dict[str, Any] | None = None


class Cue(NamedTuple):
    family: str
    wanted: tuple[Part, ...]
    barred: tuple[Part, ...]


@cache
def families() -> dict[str, Family]:
    files = sorted(file for file in shipped("rules").glob("*.yaml") if file.stem != "words")
    rows = [row for file in files for row in load_yaml(file.read_text("utf-8"))["families"]]
    return {family.name: family for family in msgspec.convert(rows, list[Family])}


def family_of(rule: Rule) -> str:
    return rule.origin.removeprefix(ORIGIN) if rule.origin.startswith(ORIGIN) else ""


@cache
def concepts(name: str) -> frozenset[str]:
    """All that a family's cues speak of."""
    cues = (parse_cue(families()[name], written) for written in families()[name].cues)
    return frozenset(concept for cue in cues for part in cue.wanted for choice in part for concept in choice)


def opposed(one: str, other: str) -> bool:
    return other in families()[one].against or one in families()[other].against


def parse_cue(family: Family, written: str) -> Cue:
    def part(text: str) -> Part:
        return tuple(frozenset(choice.split("|")) for choice in text.split("+"))

    parts = written.split()
    barred = [text[1:] for text in parts if text[0] == "!"] + list(family.unless)
    return Cue(family.name, tuple(part(text) for text in parts if text[0] != "!"), tuple(map(part, barred)))


def recognise(clauses: Iterable[Clause], context: Collection[str] = ()) -> frozenset[str]:
    """The families that one of the clauses speaks of. `context` holds facts that are true of the whole prompt."""
    found: set[str] = set()
    for clause in clauses:
        facts = {*context, "question"} if clause.text.endswith(("?", "？")) else set(context)
        present = facts | clause.places.keys()
        for cue in (cue for concept in clause.places for cue in _cues().get(concept, ())):
            if cue.family not in found and _fits(cue, clause, facts, present):
                found.add(cue.family)
    return frozenset(found)


@cache
def _cues() -> dict[str, list[Cue]]:
    """Every cue, under each concept that it may begin with."""
    index = defaultdict(list)
    for family in families().values():
        for cue in (parse_cue(family, written) for written in family.cues):
            first_part = cue.wanted[0]
            for concept in first_part[0]:
                index[concept].append(cue)
    return dict(index)


def _fits(cue: Cue, clause: Clause, facts: set[str], present: set[str]) -> bool:
    if any(present.isdisjoint(choice) for part in cue.wanted for choice in part):
        return False
    if any(_places(part, clause) for part in cue.barred):
        return False
    first, *rest = (_places(part, clause) for part in cue.wanted if facts.isdisjoint(part[0]))
    return any(all(any(abs(place - other) <= REACH for other in others) for others in rest) for place in first)


def _places(part: Part, clause: Clause) -> list[float]:
    """Where a part ends, if each of its choices stands close to the one before."""
    reached: list[float] | None = None
    for choice in part:
        here = [place for concept in choice for place in clause.places.get(concept, ())]
        reached = here if reached is None else [p for p in here if any(abs(p - last) <= CLOSE for last in reached)]
    return reached or []
