"""Where limbic leaves memories and guesses for the hook."""

from __future__ import annotations

from limbic_tui.core import hook_files
from limbic_tui.core.digest import digest

GUESSES_FILE = "guesses.json"  # built by `limbic`; that it exists is the switch

RESCUED_FOLDER = "rescued"
RECALL_FOLDER = "recall"
RECALL_PROJECTS_FILE = "projects.json"  # in that folder: each project's index of memories
LINES_AT_START, LINES_ON_PROMPT = 4, 3  # of recalled memories


def rescued_path(home: str, session: str) -> str:
    """The file of what a session gets back after a compaction."""
    return hook_files.place(home, RESCUED_FOLDER, digest(session.encode("utf-8", "replace")) + ".json")
