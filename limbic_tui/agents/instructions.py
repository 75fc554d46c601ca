"""Reads the instruction files that agents load, in whichever encoding they were saved."""

from collections.abc import Mapping

from limbic_tui.agents import named
from limbic_tui.core.agent_table import TABLE
from limbic_tui.core.instructions import File, bytes_of, loaded
from limbic_tui.store.encoding import decode

__all__ = ["File", "find", "read"]


def find(folder: str, env: Mapping[str, str], agent: str = "") -> list[File]:
    """The files that this agent loads for a session in `folder`, imports included. With no agent, those of any.

    With no folder, only the person's own files.
    """
    return loaded(folder, env, [named(agent)] if agent else TABLE.values(), read)


def read(path: str) -> str:
    """A file's text, or "" if it cannot be read."""
    return decode(bytes_of(path), errors="replace")
