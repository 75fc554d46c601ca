"""Events and projects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.history.projects import ProjectRow
    from limbic_tui.model.event import Event


def project_view(project: ProjectRow) -> Json:
    return {
        "id": project.id,
        "name": project.name,
        "remote": project.remote,
        "folders": list(project.folders),
        "exists": project.exists,
        "sessions": project.sessions,
        "prompts": project.prompts,
        "rules": project.rules,
        "last": project.last,
    }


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
