"""Reads the instruction files that agents load, in whichever encoding they were saved."""

from collections.abc import Mapping

from limbic_tui.agents import named
from limbic_tui.core.agent_table import TABLE
from limbic_tui.core.instructions import File, bytes_of, loaded
from limbic_tui.store.encoding import decode

__all__ = ["File", "find", "read"]


def find(folder: str, env: Mapping[str, str], agent: str = "", *, later: bool = False) -> list[File]:
    """The files that this agent loads at the start of a session in `folder`. With no agent, those of any.

    With no folder, only the person's own files. With `later`, also those that it loads only for some paths or on
    demand, which takes a search of the subfolders.
    """
    return loaded(folder, env, [named(agent)] if agent else TABLE.values(), read, later=later)


def read(path: str) -> str:
    """A file's text, or "" if it cannot be read."""
    return decode(bytes_of(path), errors="replace")
