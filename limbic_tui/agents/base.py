"""What limbic needs from the package of each agent."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from limbic_tui.agents.registration import HookSettings, ServerSettings
from limbic_tui.model.transcript import Reading, Source


class Reader(Protocol):
    """Reads an agent's history. Implemented by the package's `__init__.py`."""

    NAME: str  # as stored with a session: "claude"

    def history_folder(self, env: Mapping[str, str]) -> Path:
        """Where this agent keeps its transcripts."""

    def sources(self, folder: Path) -> list[Source]:
        """All that there is to read in a history folder. It reads no more of a file than the name of its parent."""

    def source_of(self, path: Path) -> Source | None:
        """The source that one transcript belongs to, or None if the file is not this agent's."""

    def read(self, source: Source) -> Reading:
        """Damage is counted and skipped. Only OSError is raised."""


class Settings(Protocol):
    """Says how to register limbic with an agent. Implemented by the package's `settings.py`."""

    HOOKS: HookSettings
    SERVER: ServerSettings
