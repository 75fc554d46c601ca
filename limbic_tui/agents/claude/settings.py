"""Claude Code's hooks, which live in `settings.json`."""

from pathlib import Path
from typing import Any

from limbic_tui.agents.hook_settings import HookSettings

# No check looks at any other tool, so the hook is not even started for one.
_TOOLS = "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit|Read"


def _obstacle(folder: Path, settings: dict[str, Any]) -> str:
    return "disableAllHooks is set in its settings" if settings.get("disableAllHooks") is True else ""


def has_plugin(settings: dict[str, Any]) -> bool:
    plugins = settings.get("enabledPlugins")
    return isinstance(plugins, dict) and any(name.startswith("limbic@") and on for name, on in plugins.items())


HOOKS = HookSettings(
    agent="claude",
    title="Claude Code",
    file="settings.json",
    events={
        **dict.fromkeys(("SessionStart", "SubagentStart", "UserPromptSubmit"), ""),
        **dict.fromkeys(("PreToolUse", "PostToolUse", "PostToolUseFailure"), _TOOLS),
        **dict.fromkeys(("Stop", "SubagentStop", "PreCompact", "SessionEnd"), ""),
    },
    takes_args=True,
    obstacle=_obstacle,
)
