"""Gemini CLI's hooks, which live in `settings.json` in Claude Code's shape, under other names."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from limbic_tui.agents.gemini import NAME
from limbic_tui.agents.registration import HINDSIGHT_KEY, HookSettings, ServerSettings, Trust, usual_entry
from limbic_tui.core.agent_table import TABLE
from limbic_tui.store.encoding import decode

_TRUST_VARIABLE, _RESTRICTED_VARIABLE = "GEMINI_CLI_TRUST_WORKSPACE", "GEMINI_RESTRICTED_MODE"
_TRUSTING = ("TRUST_FOLDER", "TRUST_PARENT")


def _obstacle(folder: Path, settings: dict[str, Any]) -> str:
    switch = settings.get("hooksConfig")
    return "hooksConfig.enabled is false" if isinstance(switch, dict) and switch.get("enabled") is False else ""


def _trust(folder: Path, settings: dict[str, Any], env: Mapping[str, str]) -> Trust:
    """In a folder that is not trusted it runs no hook, not even the person's own."""
    if env.get(_RESTRICTED_VARIABLE) == "true" or env.get(_TRUST_VARIABLE) == "false":
        return Trust({}, False, f"Unset {_TRUST_VARIABLE} and {_RESTRICTED_VARIABLE}.")
    mend = "Start `gemini` there, and trust the folder with /permissions."
    match settings:
        case {"security": {"folderTrust": {"enabled": False}}}:
            return Trust({}, True, mend)
    if env.get(_TRUST_VARIABLE) == "true":
        return Trust({}, True, mend)
    levels = _levels(Path(env.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or folder / "trustedFolders.json"))
    folders = {os.path.dirname(path) if level == "TRUST_PARENT" else path: level for path, level in levels.items()}
    return Trust({path: level in _TRUSTING for path, level in folders.items()}, None, mend)


def _levels(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    import json5  # slow to import

    try:
        return dict(json5.loads(decode(path.read_bytes())))
    except (OSError, ValueError, TypeError, RecursionError):  # Gemini CLI then refuses to start, and says why
        return {}


HOOKS = HookSettings(
    file="settings.json",
    # PreCompress fires before every request, so it is left out.
    events=("SessionStart", *TABLE[NAME].event_names, "SessionEnd"),
    timeout=10_000,
    comments=True,
    obstacle=_obstacle,
    trust=_trust,
)
SERVER = ServerSettings(
    file=lambda folder, env: folder / HOOKS.file,
    # It keeps variables that look secret from a server, unless the entry refers to them. The key is not written.
    entry=lambda command, env: usual_entry(command, {**env, HINDSIGHT_KEY: f"${{{HINDSIGHT_KEY}}}"}),
    comments=True,
)
