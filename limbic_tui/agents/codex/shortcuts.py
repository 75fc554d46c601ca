"""Codex's skills, which the person calls with $name. Codex passes a skill on as it is, beside the whole message."""

from limbic_tui.agents.shortcut_format import Shortcut, ShortcutFormat, markdown


def _render(shortcut: Shortcut) -> str:
    usage = " ".join((f"${shortcut.name}", *shortcut.arguments))
    body = f"{shortcut.text}\n\nThe arguments of {usage} are in the message that calls it."
    return markdown({"name": shortcut.name, "description": shortcut.description}, body)


SHORTCUTS = ShortcutFormat(
    noun="skill",
    prefix="$",
    project_folder=".codex",
    file="skills/{name}/SKILL.md",
    render=_render,
    companions={"agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n"},  # so no session is told of it
    also_loads=("skills/.system/{name}/SKILL.md", "../.agents/skills/{name}/SKILL.md"),
)
