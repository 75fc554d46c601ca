"""Divides a rule into the parts that can be edited apart from each other, and dates the edits of each.

A field of `Rule` is a part of its own, unless dream keeps it current or it belongs to the sentence or the status.
"""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from limbic_tui.model.rule import GLOBAL, IN_FORCE, Rule, Trait, fields_with, fingerprint, scope_mark
from limbic_tui.model.rule_state import STATE_FIELDS
from limbic_tui.store.lineages import Edit, Weight

SENTENCE, STATUS, SCOPE = "text", "status", "scope"
_BLANK = Rule(id="", text="")
# limbic fills these in. They go where their part goes, and a change in them alone is no edit.
_FOLLOWERS = {
    SENTENCE: ("origin",),
    STATUS: ("created", "decided", "replaces", *sorted(STATE_FIELDS - {"tested_since"})),
}


def _parts() -> dict[str, tuple[str, ...]]:
    no_edit = {"id", *fields_with(Trait.KEPT_CURRENT, _BLANK), *_FOLLOWERS[SENTENCE], *_FOLLOWERS[STATUS]}
    edited = [name for name in Rule.__struct_fields__ if name not in no_edit]
    # A check must never end up beside a sentence that it was not written for.
    sentence = (SENTENCE, *(name for name in edited if name in fields_with(Trait.FROM_EVIDENCE, _BLANK)))
    return {SENTENCE: sentence} | {name: (name,) for name in edited if name not in sentence}


PARTS = _parts()  # the fields of each


def values_of(rule: Rule, part: str) -> dict[str, Any]:
    """The fields that a merge takes from the rule whose part stands."""
    return {name: getattr(rule, name) for name in (*PARTS[part], *_FOLLOWERS.get(part, ()))}


def mark_of(rule: Rule, part: str) -> str:
    """A fingerprint of a part. Fields at their default are left out, so that declaring a new one changes no mark."""
    if part == SCOPE:
        return "" if rule.scope == GLOBAL else scope_mark(rule.scope)
    values = {name: value for name in PARTS[part] if (value := getattr(rule, name)) != getattr(_BLANK, name)}
    return fingerprint(msgspec.to_builtins(values, str_keys=True)) if values else ""


def edited_parts(rule: Rule, known: Mapping[str, Edit]) -> set[str]:
    return {part for part in PARTS if mark_of(rule, part) != known.get(part, Edit()).mark}


def edits_of(rule: Rule, known: Mapping[str, Edit], edited: set[str], at: str) -> dict[str, Edit]:
    """The edits after the person changed the `edited` parts. `at` is "" for a rule that they have never touched."""
    least = Weight.UNTOUCHED if not at else Weight.ACCEPTED if rule.status in IN_FORCE else Weight.SEEN
    edits = {}
    for part in PARTS:
        old, mark = known.get(part, Edit()), mark_of(rule, part)
        if at and part in edited:
            edits[part] = Edit(mark, Weight.EDITED, at, old.over | {old.at} - {""})
        elif mark != old.mark:  # by a miner, or by forgetting
            edits[part] = Edit(mark)
        else:
            edits[part] = replace(old, weight=least, at=at) if edited and old.weight < least else old
    return edits


def first_edits(rule: Rule, at: str) -> dict[str, Edit]:
    """For a rule of format 1, which dated only the whole: each part counts as edited then."""
    return edits_of(rule, {}, set(PARTS), at)
