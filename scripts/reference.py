"""Write docs/commands.md from the commands' own help and the settings' descriptions."""

import inspect
from pathlib import Path

import click
from msgspec.structs import asdict

from limbic_tui.cli.main import SECTIONS, limbic
from limbic_tui.model.config import Config
from limbic_tui.model.setting_names import describe

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
HEAD = """# Commands

`limbic` alone opens the [console](console.md). Every command also takes `--json` and `--help`. A rule's id may
be cut short where only one begins so. `python scripts/reference.py` writes this page.
"""


def cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def entry(name: str, command: click.Command) -> list[str]:
    context = click.Context(command, info_name=name)
    usage = " ".join(["limbic", name, *command.collect_usage_pieces(context)[1:]])
    prose = inspect.cleandoc(command.help or "").replace("\b\n", "")
    records = [param.get_help_record(context) for param in command.params if isinstance(param, click.Option)]
    rows = [f"| `{cell(flag)}` | {cell(text)} |" for flag, text in filter(None, records) if flag != "--json"]
    return [f"### `{usage}`", "", prose, "", *(["| Option | Meaning |", "|---|---|", *rows, ""] if rows else [])]


def page() -> str:
    context = click.Context(limbic)
    commands = {name: limbic.get_command(context, name) for name in limbic.list_commands(context)}
    lines = [HEAD]
    for section in SECTIONS:
        lines += [f"## {section}", ""]
        for name, command in commands.items():
            if command.section == section and not command.hidden:
                lines += entry(name, command)
    lines += [
        "## Settings",
        "",
        "`limbic config KEY VALUE` changes one. They are kept in `config.toml` in limbic's home.",
        "",
    ]
    lines += ["| Key | Default | Meaning |", "|---|---|---|"]
    for key, value in asdict(Config()).items():
        shown = str(value).lower() if isinstance(value, bool) else str(value)
        lines.append(f"| `{key}` | {f'`{shown}`' if shown else ''} | {cell(describe(key))} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
