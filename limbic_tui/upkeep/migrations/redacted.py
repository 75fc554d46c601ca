"""A record, a rule or a decision as it would be stored today, with the secrets out that an earlier release missed."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from limbic_tui.model.course import Course
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.record import Record
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import TEXT_LIMIT, Rule, miner_of, sealed
from limbic_tui.model.session import Session
from limbic_tui.model.text import RECORD_LIMIT, cut
from limbic_tui.store.journal import Entry
from limbic_tui.store.team import has_secret

R = TypeVar("R", bound=Record)

# The fields that hold words. Ids and paths are left alone, since other records point at them.
WORDED: dict[str, tuple[str, ...]] = {
    Event.TABLE: ("text", "step", "then"),
    Memory.TABLE: ("text", "why", "who", "output"),
    Outcome.TABLE: ("what",),
    Session.TABLE: (),  # only the names of its commands
    Course.TABLE: (),  # only its `names`
}


def changed_fields(table: str, row: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a record that hold a secret, without it."""
    fields: dict[str, Any] = {name: redact(row[name]) for name in WORDED[table] if isinstance(row.get(name), str)}
    if all(row[name] == text for name, text in fields.items()):
        fields = {}
    elif "text" in fields:  # the mark may be longer than the secret was
        others = sum(len(text) for name, text in fields.items() if name != "text")
        fields["text"] = cut(fields["text"], max(RECORD_LIMIT - others, 1))
    commands = row.get("commands")
    if isinstance(commands, dict) and any(map(has_secret, commands)):
        fields["commands"] = {redact(name): times for name, times in commands.items()}
    if has_secret(row.get("names", ())):
        fields["names"] = _without_secrets(row["names"])
    return fields


def _without_secrets(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(text for text in texts if not has_secret(text))


def redacted_record(record: R) -> R:
    fields = changed_fields(record.TABLE, asdict(record))
    return replace(record, **fields) if fields else record


def redacted_rule(rule: Rule) -> Rule:
    """An untouched proposal stays its miner's, and a rule that matched its repository's file still does.

    A redacted check would look for something else. So a proposal loses one that holds a secret, and a rule of the
    person's keeps it. A step to try the check on is left out if it holds one.
    """
    clean = replace(
        rule,
        text=cut(redact(rule.text), TEXT_LIMIT),
        advice=redact(rule.advice),
        must_fire=_without_secrets(rule.must_fire),
        must_pass=_without_secrets(rule.must_pass),
        evidence=tuple(replace(quote, text=redact(quote.text)) for quote in rule.evidence),
        inherited={key: redact(value) for key, value in rule.inherited.items()},
    )
    if rule.link and rule.link.content == rule.content:
        clean = replace(clean, link=replace(rule.link, content=clean.content))
    if not (miner := miner_of(rule)):
        return clean
    return sealed(replace(clean, check=None, level="note") if has_secret(rule.check) else clean, miner)


def redacted_entry(entry: Entry) -> Entry:
    """A decision without the secrets in its title and memories. `Journal.with_rules` redacts its rules."""
    memories = tuple(
        replace(
            each, before=each.before and redacted_record(each.before), after=each.after and redacted_record(each.after)
        )
        for each in entry.memories
    )
    return replace(entry, what=redact(entry.what), memories=memories)
