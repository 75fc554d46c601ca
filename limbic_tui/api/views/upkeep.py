"""The state of the home, its settings, and what was forgotten."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import asdict

from limbic_tui.api.views import Json
from limbic_tui.api.views.install import health_view

if TYPE_CHECKING:
    from limbic_tui.memory.sync import Link
    from limbic_tui.model.config import Config
    from limbic_tui.model.rule import BrokenRule
    from limbic_tui.upkeep.doctor import Diagnosis, Finding
    from limbic_tui.upkeep.forget import Forgot
    from limbic_tui.upkeep.status import Remembered, Status


def status_view(status: Status) -> Json:
    return {
        "home": status.home,
        "last_replay": status.last_replay,
        "partial": status.partial,
        "projects": status.projects,
        "sessions": status.sessions,
        "prompts": status.prompts,
        "corrections": status.corrections,
        "lessons": status.lessons,
        "rules": status.rules,
        "memory": _memory(status.memory),
        "hindsight": _link(status.hindsight) if status.hindsight else None,
        "over_budget": status.over_budget,
        "not_loaded": [_broken_rule(broken) for broken in status.not_loaded],
        "damaged": status.damaged,
        "hooks": [health_view(health) for health in status.hooks],
        "daily_failure": status.daily_failure,
        "next": status.next,
        "next_step": status.next_step,
    }


def diagnosis_view(diagnosis: Diagnosis) -> Json:
    return {"ok": diagnosis.ok, "findings": [_finding(finding) for finding in diagnosis.findings]}


def forgotten_view(forgot: Forgot) -> Json:
    return {
        "what": forgot.what,
        "id": forgot.id,
        "events": forgot.events,
        "sessions": forgot.sessions,
        "quotes": forgot.quotes,
        "rules_deleted": forgot.rules_deleted,
        "rules_kept": forgot.rules_kept,
        "unreached": forgot.unreached,
    }


def config_view(config: Config) -> Json:
    """The fields are the keys of `config.toml`, so their names are promised already."""
    return asdict(config)


def resumed_view(project: str) -> Json:
    return {"project": project}


def _memory(memory: Remembered) -> Json:
    return {
        "kept": memory.kept,
        "unapproved": memory.unapproved,
        "contradicted": memory.contradicted,
        "recalled": memory.recalled,
        "used": memory.used,
        "automatic": memory.automatic,
    }


def _link(link: Link) -> Json:
    return {
        "url": link.url,
        "waiting": link.waiting,
        "synced": link.synced,
        "trouble": link.trouble,
        "banks": link.banks,
    }


def _broken_rule(broken: BrokenRule) -> Json:
    return {"file": broken.file, "reason": broken.reason}


def _finding(finding: Finding) -> Json:
    return {"state": finding.state, "topic": finding.topic, "message": finding.message, "hint": finding.hint}
