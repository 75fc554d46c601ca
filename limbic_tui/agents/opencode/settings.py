"""opencode has no command hooks, so limbic gives it a small plugin that calls the hook."""

from pathlib import Path

from limbic_tui.agents.hook_settings import HookSettings

HOOKS = HookSettings(
    agent="opencode",
    title="opencode",
    file="plugins/limbic.js",
    events=("plugin",),
    script=Path(__file__).with_name("plugin.js"),
    next_step="Restart opencode, and its sessions get your rules.",
    obstacle=lambda folder, settings: "",
)
