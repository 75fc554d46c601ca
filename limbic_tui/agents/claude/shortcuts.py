"""Claude Code's skills, which the person calls with /name."""

from limbic_tui.agents.claude.unwrap import CLIENT_COMMANDS
from limbic_tui.agents.shortcut_format import MENTION, SHELL, Escape, Shortcut, ShortcutFormat, markdown, with_arguments

_BUNDLED = """batch claude-api code-review compact debug init install-github-app loop pr-comments release-notes review
    schedule security-review simplify terminal-setup update-config verify"""


def _render(shortcut: Shortcut) -> str:
    header: dict[str, object] = {"name": shortcut.name, "description": shortcut.description}
    if shortcut.arguments:
        header["argument-hint"] = " ".join(shortcut.arguments)
    header["disable-model-invocation"] = True  # so no session is told of it
    return markdown(header, with_arguments(shortcut, "$ARGUMENTS"))


SHORTCUTS = ShortcutFormat(
    noun="skill",
    project_folder=".claude",
    file="skills/{name}/SKILL.md",
    render=_render,
    escapes=(
        MENTION,
        SHELL,
        Escape(r"```!", "``` !"),
        Escape(r"(?<!\\)\$(?=\d|ARGUMENTS)", r"\\$"),  # Claude Code takes the backslash out again
        Escape(r"(?<=\\\\)\$(?=\d|ARGUMENTS)|\$(?=\{CLAUDE_)", "$ "),
    ),
    also_loads=("commands/{name}.md",),
    built_in=CLIENT_COMMANDS | frozenset(_BUNDLED.split()),
)
