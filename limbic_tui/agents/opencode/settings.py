"""opencode has no command hooks, so limbic gives it a small plugin that calls the hook."""

from pathlib import Path

from limbic_tui.agents.registration import HookSettings, ServerSettings

HOOKS = HookSettings(
    file="plugins/limbic.js",
    events=("plugin",),
    script=Path(__file__).with_name("plugin.js"),
    next_step="Restart opencode, and its sessions get your rules.",
)
SERVER = ServerSettings(
    file=lambda folder, env: folder / "opencode.json",
    key="mcp",
    entry=lambda command, env: {"type": "local", "command": command, "environment": env},
    comments=True,
)
