"""What limbic knows of each coding agent: a package for each row of `core/agent_table.py`, named as the row is."""

from importlib import import_module
from typing import cast

from limbic_tui.agents.base import Reader, Settings
from limbic_tui.agents.shortcut_format import ShortcutFormat
from limbic_tui.core.agent_table import TABLE, Agent
from limbic_tui.model.errors import LimbicError

AGENTS = tuple(cast(Reader, import_module(f"{__name__}.{name}")) for name in TABLE)


def named(name: str) -> Agent:
    """An agent's row. An unknown name is an error."""
    if name not in TABLE:
        raise LimbicError(f"limbic knows no agent called {name!r}.", f"The agents are {', '.join(TABLE)}.")
    return TABLE[name]


def settings_of(name: str) -> Settings:
    return cast(Settings, import_module(f"{__name__}.{named(name).name}.settings"))


def shortcuts_of(name: str) -> ShortcutFormat:
    return cast(ShortcutFormat, import_module(f"{__name__}.{named(name).name}.shortcuts").SHORTCUTS)
