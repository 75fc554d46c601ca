"""Events and rules as the plain data that `--json` prints and the `Limbic` class returns."""

from typing import Any

from limbic_tui.model.event import Event
from limbic_tui.model.rule import Rule

Json = dict[str, Any]


def event_view(event: Event) -> Json:
    return {
        "id": event.id,
        "ts": event.ts,
        "session": event.session,
        "project": event.project,
        "kind": event.kind,
        "label": event.label,
        "lesson": event.lesson,
        "chain": event.chain,
        "surprise": event.surprise,
        "labeller": event.labeller,
        "why": event.judgement.why if event.judgement else "",
        "via": event.via,
        "context_free": event.via == "history",
        "text": event.text,
    }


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
    }
