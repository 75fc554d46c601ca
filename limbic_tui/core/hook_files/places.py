"""Where limbic leaves memories, guesses and known instructions for the hook."""

from __future__ import annotations

from limbic_tui.core import hook_files
from limbic_tui.core.digest import digest

GUESSES_FILE = "guesses.json"  # built by `limbic`; that it exists is the switch
INSTRUCTIONS_FILE = "instructions.jsonl"  # what a prompt is looked up in, for an offer
UNTOLD_FILE = "untold"  # the sessions that have answered an offer, and whose agent has not heard of it yet

UNREAD_FOLDER = "unread"
RESCUED_FOLDER = "rescued"
RECALL_FOLDER = "recall"
RECALL_PROJECTS_FILE = "projects.json"  # in that folder: each project's index of memories
LINES_AT_START, LINES_ON_PROMPT = 4, 3  # of recalled memories


def rescued_path(home: str, session: str) -> str:
    """The file of what a session gets back after a compaction."""
    return hook_files.place(home, RESCUED_FOLDER, _name(session) + ".json")


def unread_path(home: str, session: str) -> str:
    """The file that names a session's transcript, while that has a turn which no replay has read."""
    return hook_files.place(home, UNREAD_FOLDER, _name(session))


def _name(session: str) -> str:
    return digest(session.encode("utf-8", "replace"))
