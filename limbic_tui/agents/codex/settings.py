"""Codex's hooks, which live in `hooks.json` and run only once the person has trusted them."""

import tomllib
from pathlib import Path
from typing import Any

from limbic_tui.agents.registration import GEMINI_LOGIN, HINDSIGHT_KEY, HookSettings, ServerSettings, usual_entry
from limbic_tui.core.agent_table import TABLE
from limbic_tui.store.encoding import decode

_TRUST = 'start `codex` and trust limbic\'s hooks in the dialog "Hooks need review"'
_STARTS = ("SessionStart", "SubagentStart", "UserPromptSubmit")
_ENDS = ("Stop", "SubagentStop", "PreCompact", "SessionEnd")
# Codex starts a server with next to none of its environment, unless the entry names what to pass on.
_PASSED_ON = (
    *(HINDSIGHT_KEY, "OLLAMA_HOST", "HF_HOME", "SSL_CERT_FILE", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"),
    *GEMINI_LOGIN,
    *(agent.base_variable for agent in TABLE.values()),
)


def _obstacle(folder: Path, settings: dict[str, Any]) -> str:
    """Trust is kept for each file, event and position. Its hash is Codex's own, so a stale one is told by its age."""
    try:
        trusted = list(tomllib.loads(decode((folder / "config.toml").read_bytes()))["hooks"]["state"])
        if (folder / "config.toml").stat().st_mtime < (folder / "hooks.json").stat().st_mtime:
            return f"they have changed since they were trusted: {_TRUST}"
    except (OSError, ValueError, KeyError, TypeError):
        trusted = []
    groups = settings.get("hooks", {}).get("SessionStart", [])
    ours = [f"hooks.json:session_start:{i}:" for i, group in enumerate(groups) if "limbic_tui" in str(group)]
    return "" if any(place in key for key in trusted for place in ours) else f"they are not trusted yet: {_TRUST}"


HOOKS = HookSettings(
    file="hooks.json",
    events=(*_STARTS, "PreToolUse", "PostToolUse", *_ENDS),
    end_timeout=3,  # its limit; it warns of a longer one at every start
    next_step=f"Now {_TRUST}. Until then Codex skips them without a word.",
    obstacle=_obstacle,
)
SERVER = ServerSettings(
    file=lambda folder, env: folder / "config.toml",
    key="mcp_servers",
    entry=lambda command, env: {"env_vars": list(_PASSED_ON), **usual_entry(command, env)},
)
