"""Memories, and the answers of the memory commands."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.memory.hindsight.banks import Synced
    from limbic_tui.memory.memories import Shown
    from limbic_tui.memory.reflect import Reflection
    from limbic_tui.propose.learn import Learned


def memory_view(memory: Shown) -> Json:
    return {
        "id": memory.id,
        "text": memory.text,
        "score": memory.score,
        "matched": list(memory.matched),
        "copies": list(memory.copies),
        "kind": memory.kind,
        "topic": memory.topic,
        "basis": memory.basis,
        "by": memory.by,
        "approved": memory.approved,
        "ts": memory.ts,
        "project": memory.project,
        "session": memory.session,
        "who": memory.who,
        "why": memory.why,
        "files": list(memory.files),
        "missing_files": list(memory.missing_files),
        "confidence": memory.confidence,
        "strength": memory.strength,
        "long_term": memory.long_term,
        "pinned": memory.pinned,
        "recalled": memory.recalled,
        "used": memory.used,
        "sources": list(memory.sources),
        "links": list(memory.links),
        "contradicted_by": list(memory.contradicted_by),
    }


def reflection_view(reflection: Reflection) -> Json:
    return {
        "answer": reflection.answer,
        "by": reflection.by,
        "sections": reflection.sections,
        "cites": [memory_view(memory) for memory in reflection.cites],
        "disposition": reflection.disposition,
    }


def learned_view(learned: Learned) -> Json:
    return {"project": learned.project, "facts": [memory_view(fact) for fact in learned.facts], "rules": learned.rules}


def sync_view(synced: Synced) -> Json:
    return {
        "retained": synced.retained,
        "removed": synced.removed,
        "uses": synced.uses,
        "waiting": synced.waiting,
        "trouble": synced.trouble,
    }


def reinforced_view(memory: Shown) -> Json:
    return {"id": memory.id, "strength": memory.strength, "used": memory.used}


def fetched_model_view(folder: Path) -> Json:
    return {"model": str(folder)}
