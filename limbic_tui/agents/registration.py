"""What limbic needs to know of an agent to register its hook and its memory server there."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from limbic_tui.core.repo import within

HINDSIGHT_KEY = "LIMBIC_HINDSIGHT_KEY"
# The variables that may hold Gemini CLI's login, which the server's Gemini tools need.
GEMINI_LOGIN = (
    *("GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_GENAI_USE_GCA", "GOOGLE_GENAI_USE_VERTEXAI"),
    *("GOOGLE_API_KEY", "GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"),
)


class Plugin(Struct, frozen=True, kw_only=True):
    """For an agent that can also take the hooks from its own plugin marketplace."""

    enabled: Callable[[dict[str, Any]], bool]  # given the agent's settings
    lacks: Callable[[Path], tuple[str, ...]]  # what the agent's copy is behind in, given the agent's folder
    update: str  # the command that renews it
    uninstall: str  # the command that takes it out


class Trust(Struct, frozen=True):
    """Whether each folder is trusted. The nearest one that holds a session's folder decides."""

    folders: dict[str, bool]
    elsewhere: bool | None  # None if the agent asks the person
    mend: str  # how the person trusts a folder

    def of(self, folder: str) -> bool | None:
        holding = [each for each in self.folders if within(os.path.realpath(folder), os.path.realpath(each))]
        return self.folders[max(holding, key=len)] if holding else self.elsewhere


class HookSettings(Struct, frozen=True, kw_only=True):
    file: str  # in the agent's own folder
    events: tuple[str, ...]
    timeout: int = 10  # in the agent's unit; the hook gives up by itself before that
    end_timeout: int = 0  # for the end of a session, where that differs
    comments: bool = False  # the agent allows them in its JSON
    takes_args: bool = False  # it can run a hook with no shell
    script: Path | None = None  # with this, `file` is a plugin of limbic's own and not the agent's settings
    plugin: Plugin | None = None
    had_predecessor: bool = False  # the Node program of the same name put its hooks in this file
    next_step: str = "New sessions get your rules."
    # Why the hooks would not run although they are registered, given the agent's folder and settings; or "".
    obstacle: Callable[[Path, dict[str, Any]], str] | None = None
    # For an agent that runs hooks only in folders that the person trusts; given the same, and the environment.
    trust: Callable[[Path, dict[str, Any], Mapping[str, str]], Trust] | None = None


def usual_entry(command: list[str], env: dict[str, str]) -> dict[str, Any]:
    return {"command": command[0], "args": command[1:], "env": env}


class ServerSettings(Struct, frozen=True, kw_only=True):
    file: Callable[[Path, Mapping[str, str]], Path]  # JSON or TOML, given the agent's folder and the environment
    key: str = "mcpServers"
    entry: Callable[[list[str], dict[str, str]], dict[str, Any]] = usual_entry
    comments: bool = False  # the agent allows them in its JSON
