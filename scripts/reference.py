"""Write docs/commands.md from the commands' own help and the settings' descriptions."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click
from msgspec.structs import asdict

from limbic_tui.cli.main import SECTIONS, limbic
from limbic_tui.model.config import Config
from limbic_tui.model.setting_names import describe

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
HEAD = """# Commands

`limbic` alone opens the [console](console.md). Every command takes `--json`, and `--help`, which says more than this
page and has examples. A rule's id may be cut short where only one begins so. `python scripts/reference.py` writes this
page.

## Shared options

A command's heading names those that it takes. `--llm` brings the four that follow it here.
"""
SHARED_BY = 3  # commands; an option that so many have is explained once
LIMITS = "--max-calls --max-cost --model --dry-run"  # these always come together

Option = tuple[str, str]  # its flags, and its help


def options(command: click.Command) -> list[Option]:
    context = click.Context(command)
    records = (param.get_help_record(context) for param in command.params if isinstance(param, click.Option))
    return [record for record in records if record and record[0] != "--json"]


def listed(options: Iterable[Option]) -> list[str]:
    return [f"- `{flags}`: {text}" for flags, text in options]


def entry(name: str, command: click.Command, shared: list[Option]) -> list[str]:
    context = click.Context(command)
    arguments = [piece for param in command.params for piece in param.get_usage_pieces(context)]
    flags = " ".join(re.findall(r"--[\w-]+", flags)[0] for flags, text in options(command) if (flags, text) in shared)
    taken = [f"[{flag}]" for flag in flags.replace(f"--llm {LIMITS}", "--llm").split()]
    summary = command.get_short_help_str(limit=sys.maxsize)
    own = listed(option for option in options(command) if option not in shared)
    return [f"### `{' '.join(['limbic', name, *arguments, *taken])}`", "", summary, "", *own, *([""] if own else [])]


def settings() -> list[str]:
    lines = ["## Settings", "", "`limbic config KEY VALUE` changes one in `config.toml`. These are the defaults.", ""]
    return lines + [f"- `{key} = {json.dumps(value)}`: {describe(key)}" for key, value in asdict(Config()).items()]


def page() -> str:
    context = click.Context(limbic)
    every = {name: limbic.get_command(context, name) for name in limbic.list_commands(context)}
    commands = {name: command for name, command in every.items() if not command.hidden}
    uses = Counter(option for command in commands.values() for option in options(command))
    shared = [option for option, count in uses.items() if count >= SHARED_BY]
    lines = [HEAD, *listed(shared), ""]
    for section in SECTIONS:
        lines += [f"## {section}", ""]
        for name, command in commands.items():
            if command.section == section:
                lines += entry(name, command, shared)
    return "\n".join(lines + settings()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
