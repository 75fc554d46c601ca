"""Gemini CLI's custom commands, which are TOML files."""

import tomlkit

from limbic_tui.agents.shortcut_format import Escape, Shortcut, ShortcutFormat, with_arguments

_BUILT_IN = """about auth bug chat clear commands compress copy docs editor extensions help hooks ide init mcp memory
    model plan quit resume settings setup-github skills stats terminal-setup theme tools vim"""


def _render(shortcut: Shortcut) -> str:
    prompt = tomlkit.string(with_arguments(shortcut, "{{args}}"), multiline=True)
    return tomlkit.dumps({"description": shortcut.description, "prompt": prompt})


SHORTCUTS = ShortcutFormat(
    noun="command",
    project_folder=".gemini",
    file="commands/{name}.toml",
    render=_render,
    escapes=(Escape(r"([!@])\{", r"\1 {"), Escape(r"\{\{args\}\}", "{{ args }}")),
    also_loads=("skills/{name}/SKILL.md", "../.agents/skills/{name}/SKILL.md"),
    built_in=frozenset(_BUILT_IN.split()),
    next_step="In a running Gemini CLI, /commands reload loads it.",
)
