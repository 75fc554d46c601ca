"""What limbic needs to know of an agent to register its hook there."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct


class HookSettings(Struct, frozen=True, kw_only=True):
    agent: str
    title: str
    file: str  # in the agent's own folder
    events: tuple[str, ...]
    timeout: int = 10  # in the agent's unit; the hook gives up by itself before that
    end_timeout: int = 0  # for the end of a session, where that differs
    comments: bool = False  # the agent allows them in its JSON
    takes_args: bool = False  # it can run a hook with no shell
    script: Path | None = None  # with this, `file` is a plugin of limbic's own and not the agent's settings
    next_step: str = "New sessions get your rules."
    # Why the hooks would not run although they are registered, given the agent's folder and settings; or "".
    obstacle: Callable[[Path, dict[str, Any]], str]
