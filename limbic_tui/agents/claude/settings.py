"""Claude Code's hooks, which live in `settings.json`."""

import codecs
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from limbic_tui import __version__
from limbic_tui.agents.claude import NAME
from limbic_tui.agents.registration import HookSettings, Plugin, ServerSettings
from limbic_tui.core import hook_files
from limbic_tui.core.agent_table import TABLE

_STARTS = ("SessionStart", "SubagentStart", "UserPromptSubmit")
_STEPS = ("PreToolUse", "PostToolUse", "PostToolUseFailure")
_ENDS = ("Stop", "SubagentStop", "PreCompact", "SessionEnd")


def _obstacle(folder: Path, settings: dict[str, Any]) -> str:
    if hook_files.read(str(folder / "settings.json"), 2).startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "it cannot read settings in big-endian UTF-16; save the file as UTF-8"
    return "disableAllHooks is set in its settings" if settings.get("disableAllHooks") is True else ""


def _has_plugin(settings: dict[str, Any]) -> bool:
    plugins = settings.get("enabledPlugins")
    return isinstance(plugins, dict) and any(name.startswith("limbic@") and on for name, on in plugins.items())


def _plugin_lacks(folder: Path) -> tuple[str, ...]:
    """What Claude Code's own copy of the plugin is behind in. Nothing, where its list of plugins cannot be read."""
    try:
        listed = json.loads((folder / "plugins" / "installed_plugins.json").read_bytes())["plugins"]
        copies = [copy for name, each in listed.items() if name.startswith("limbic@") for copy in each]
        hooks = [json.loads(Path(copy["installPath"], "hooks", "hooks.json").read_bytes())["hooks"] for copy in copies]
        missing = tuple(event for event in HOOKS.events if any(event not in each for each in hooks))
        if not missing and any(copy["version"] != __version__ for copy in copies):
            return (f"limbic {__version__}",)
        return missing
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return ()


def _server_file(folder: Path, env: Mapping[str, str]) -> Path:
    return (folder if env.get(TABLE[NAME].base_variable) else folder.parent) / ".claude.json"


HOOKS = HookSettings(
    file="settings.json",
    events=(*_STARTS, *_STEPS, *_ENDS),
    takes_args=True,
    plugin=Plugin(
        enabled=_has_plugin,
        lacks=_plugin_lacks,
        update="claude plugin marketplace update limbic && claude plugin update limbic@limbic",
        uninstall="claude plugin uninstall limbic",
    ),
    had_predecessor=True,
    obstacle=_obstacle,
)
SERVER = ServerSettings(file=_server_file)
