"""limbic's hooks in the agents' settings."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.install.hooks import Health, Plan


def health_view(health: Health) -> Json:
    return {
        "agent": health.agent,
        "title": health.title,
        "file": health.file,
        "present": health.present,
        "installed": health.installed,
        "plugin": health.plugin,
        "outdated": list(health.outdated),
        "last_seen": health.last_seen,
        "problem": health.problem,
        "mend": health.mend,
    }


def check_view(agents: list[Health], *, ok: bool) -> Json:
    return {"ok": ok, "agents": [health_view(health) for health in agents]}


def installed_view(block: Json, plan: Plan, backup: str, reminders: list[str]) -> Json:
    """`block` is in the agent's own format. `reminders` appears only if some were added."""
    view = {**block, "file": str(plan.path), "changed": bool(plan.diff), "backup": backup or None}
    return view | {"reminders": reminders} if reminders else view


def uninstalled_view(plans: list[Plan], backups: dict[str, str], servers: list[Path]) -> Json:
    """`backups` gives, for each agent, the copy of its settings as they were."""
    removed = [
        {"agent": plan.agent, "file": str(plan.path), "events": plan.events, "backup": backups[plan.agent]}
        for plan in plans
    ]
    return {"removed": removed, "servers": [str(path) for path in servers]}
