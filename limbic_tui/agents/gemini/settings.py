"""Gemini CLI's hooks, which live in `settings.json` in Claude Code's shape, under other names."""

from pathlib import Path
from typing import Any

from limbic_tui.agents.hook_settings import HookSettings
from limbic_tui.core.gemini_hooks import EVENTS


def _obstacle(folder: Path, settings: dict[str, Any]) -> str:
    switch = settings.get("hooksConfig")
    return "hooksConfig.enabled is false" if isinstance(switch, dict) and switch.get("enabled") is False else ""


HOOKS = HookSettings(
    agent="gemini",
    title="Gemini CLI",
    file="settings.json",
    events=("SessionStart", *EVENTS, "SessionEnd"),  # PreCompress fires before every request, so it is left out
    timeout=10_000,
    comments=True,
    obstacle=_obstacle,
)
