"""Rules, and decisions on them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from limbic_tui.api.views import Json
from limbic_tui.model.rule_state import state_keys

if TYPE_CHECKING:
    from limbic_tui.model.rule import Rule
    from limbic_tui.store.journal import Entry


def rule_view(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "status": rule.status,
        "kind": rule.kind,
        "text": rule.text,
        "scope": rule.scope,
        "level": rule.level,
        "check": rule.check,
        "evidence": rule.evidence_ids,
        "holdout": rule.holdout,
        "revision": rule.revision,
        "advice": rule.advice,
        "conflicts": list(rule.conflicts),
        "replaces": rule.replaces or None,
        "opposed": [quote.event for quote in rule.opposed],
        "weak": rule.weak,
    }


def rule_file_view(rule: Rule) -> Json:
    """All that a rule's file holds, as `limbic efficacy --stop` prints it.

    `extra` has the header keys that are not named here, those of limbic's own state among them.
    """
    return {
        "id": rule.id,
        "text": rule.text,
        "status": rule.status,
        "kind": rule.kind,
        "scope": rule.scope,
        "level": rule.level,
        "check": rule.check,
        "holdout": rule.holdout,
        "evidence": [{"event": quote.event, "day": quote.day, "text": quote.text} for quote in rule.evidence],
        "origin": rule.origin,
        "rank": rule.rank,
        "advice": rule.advice,
        "conflicts": list(rule.conflicts),
        "replaces": rule.replaces,
        "created": rule.created,
        "decided": rule.decided,
        "extra": state_keys(rule),
        "notes": rule.notes,
    }


def allowed_view(rule: Rule, session: str) -> Json:
    return {"rule": rule.id, "session": session}


def shared_view(rule: Rule, file: Path) -> Json:
    return {"id": rule.id, "file": str(file)}


def decision_view(entry: Entry) -> Json:
    return {
        "what": entry.what,
        "rules": [change.id for change in entry.rules],
        "files": [change.path for change in entry.files],
    }
