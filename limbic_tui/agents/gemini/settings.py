"""Gemini CLI's hooks, which live in `settings.json` in Claude Code's shape, under other names."""

from pathlib import Path
from typing import Any

from limbic_tui.agents.gemini import NAME
from limbic_tui.agents.registration import HookSettings, ServerSettings
from limbic_tui.core.agent_table import TABLE


def _obstacle(folder: Path, settings: dict[str, Any]) -> str:
    switch = settings.get("hooksConfig")
    return "hooksConfig.enabled is false" if isinstance(switch, dict) and switch.get("enabled") is False else ""


HOOKS = HookSettings(
    file="settings.json",
    # PreCompress fires before every request, so it is left out.
    events=("SessionStart", *TABLE[NAME].event_names, "SessionEnd"),
    timeout=10_000,
    comments=True,
    obstacle=_obstacle,
)
SERVER = ServerSettings(file=lambda folder, env: folder / HOOKS.file)
