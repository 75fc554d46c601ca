"""The summary of the invented history."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.measure.results import Efficacy
    from limbic_tui.model.rule import Rule
    from limbic_tui.upkeep.status import Status


def demo_view(status: Status, proposals: list[Rule], efficacy: Efficacy, environment: dict[str, str]) -> Json:
    return {
        "demo": True,
        "sessions": status.sessions,
        "projects": status.projects,
        "prompts": status.prompts,
        "corrections": status.corrections,
        "proposals": [
            {"text": rule.text, "evidence": len(rule.evidence), "replaces": rule.replaces} for rule in proposals
        ],
        "verdicts": [{"text": rule.text, "verdict": rule.verdict} for rule in efficacy.rules],
        "environment": environment,
    }
