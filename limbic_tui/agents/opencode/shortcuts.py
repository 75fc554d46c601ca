"""opencode's custom commands, which are Markdown files."""

from limbic_tui.agents.shortcut_format import MENTION, SHELL, Escape, Shortcut, ShortcutFormat, markdown, with_arguments

_BUILT_IN = "compact connect editor exit export help init models new redo review sessions share themes undo"


def _render(shortcut: Shortcut) -> str:
    return markdown({"description": shortcut.description}, with_arguments(shortcut, "$ARGUMENTS"))


SHORTCUTS = ShortcutFormat(
    noun="command",
    project_folder=".opencode",
    file="commands/{name}.md",
    render=_render,
    escapes=(MENTION, SHELL, Escape(r"\$(?=\d|ARGUMENTS)", "$ ")),
    also_loads=("command/{name}.md", "skills/{name}/SKILL.md", "skill/{name}/SKILL.md"),
    built_in=frozenset(_BUILT_IN.split()),
    next_step="A running opencode loads it when it is started again.",
)
