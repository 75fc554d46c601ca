"""Where limbic leaves memories and guesses for the hook."""

from __future__ import annotations

from limbic_tui.core.hook_files import files

TABLE = "guesses.json"  # built by `limbic`; that it exists is the switch

FOLDER, LIST = "recall", "projects.json"
LINES_AT_START, LINES_ON_PROMPT = 4, 3  # of recalled memories


def path_of(home: str, session: str) -> str:
    return files.place(home, "rescued", files.digest(session.encode("utf-8", "replace")) + ".json")
