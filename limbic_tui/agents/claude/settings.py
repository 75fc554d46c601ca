"""Claude Code's hooks, which live in `settings.json`."""

from pathlib import Path
from typing import Any

from limbic_tui.agents.hook_settings import HookSettings

_STARTS = ("SessionStart", "SubagentStart", "UserPromptSubmit")
_STEPS = ("PreToolUse", "PostToolUse", "PostToolUseFailure")
_ENDS = ("Stop", "SubagentStop", "PreCompact", "SessionEnd")


def _obstacle(folder: Path, settings: dict[str, Any]) -> str:
    return "disableAllHooks is set in its settings" if settings.get("disableAllHooks") is True else ""


def has_plugin(settings: dict[str, Any]) -> bool:
    plugins = settings.get("enabledPlugins")
    return isinstance(plugins, dict) and any(name.startswith("limbic@") and on for name, on in plugins.items())


HOOKS = HookSettings(
    agent="claude",
    title="Claude Code",
    file="settings.json",
    events=(*_STARTS, *_STEPS, *_ENDS),
    takes_args=True,
    obstacle=_obstacle,
)
