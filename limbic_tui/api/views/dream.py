"""What a dream proposed, and what it did to memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.dream.local import Dreamed, Request
    from limbic_tui.memory.consolidation import Consolidated


def dream_view(dreamed: Dreamed) -> Json:
    return {
        "proposed": dreamed.proposed,
        "new": list(dreamed.new),
        "dropped": list(dreamed.dropped),
        "covered": dreamed.covered,
        "misses": dreamed.misses,
        "requests": [_request(request) for request in dreamed.requests],
        "memory": _consolidation(dreamed.memory),
        "retire": dreamed.retire,
    }


def _request(request: Request) -> Json:
    return {"name": request.name, "text": request.text, "times": request.times, "sessions": request.sessions}


def _consolidation(consolidation: Consolidated) -> Json:
    return {
        "memories": consolidation.memories,
        "merged": consolidation.merged,
        "pruned": consolidation.pruned,
        "contradictions": [list(pair) for pair in consolidation.contradictions],
        "stale": list(consolidation.stale),
    }
