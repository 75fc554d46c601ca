"""What limbic needs from the module of each agent."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from limbic_tui.model.transcript import Reading, Source


class Agent(Protocol):
    """Implemented by a module, not a class."""

    NAME: str  # as stored with a session: "claude"
    TITLE: str  # as shown to people: "Claude Code"

    def history_folder(self, env: Mapping[str, str]) -> Path:
        """Where this agent keeps its transcripts."""

    def sources(self, folder: Path) -> list[Source]:
        """All that there is to read in a history folder. It reads no more of a file than the name of its parent."""

    def source_of(self, path: Path) -> Source | None:
        """The source that one transcript belongs to, or None if the file is not this agent's."""

    def read(self, source: Source) -> Reading:
        """Damage is counted and skipped. Only OSError is raised."""
