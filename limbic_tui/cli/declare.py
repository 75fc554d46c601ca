"""How a command is declared, and how its result is printed."""

import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from textwrap import indent
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from limbic_tui.api.encoding import to_json
from limbic_tui.api.views import Json
from limbic_tui.cli.exit_codes import DONE
from limbic_tui.cli.terminal import say
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.text import one_line

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Result(NamedTuple):
    """What a command returns: a view for --json, and `text` for people, which may be a function to save its work.

    `warnings` go to stderr either way.
    """

    view: Json | list[Json] | None
    text: str | Callable[[], str]
    code: int = DONE
    warnings: Sequence[str] = ()

    def words(self) -> str:
        return self.text if isinstance(self.text, str) else self.text()


class Command(click.Command):
    section: str

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_examples(self.epilog or "", formatter)


def write_examples(examples: str, formatter: click.HelpFormatter) -> None:
    """Writes the examples as a section of the help. click would indent them as a part of the last one."""
    formatter.write(f"\nExamples:\n{indent(examples, '  ')}\n")


def subcommand(
    section: str, *examples: str, hidden: bool = False, opens_home: bool = True
) -> Callable[[Callable[..., Result]], Command]:
    """Declares a command named after its module. It gets the home as its first argument, and the option --json.

    Only a command that never touches the person's data switches `opens_home` off.
    """

    def declare(function: Callable[..., Result]) -> Command:
        @functools.wraps(function)
        def call(as_json: bool, **options: Any) -> None:
            from limbic_tui.store.home import Home
            from limbic_tui.upkeep.opening import opened

            home = Home()
            damaged = home.damaged()
            result = function(opened(home, lambda note: say(note, err=True)) if opens_home else home, **options)
            _warn(result.warnings, sorted(set(home.damaged()) - set(damaged)))
            if as_json:
                click.echo(to_json(result.view))
            elif text := result.words():
                say(text)
            click.get_current_context().exit(result.code)

        epilog = "\n".join(examples)
        name = function.__module__.rpartition(".")[2]
        command = click.command(name, cls=Command, epilog=epilog, hidden=hidden)(call)
        command.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON document."))
        command.section = section
        for param in command.params:
            if isinstance(param, click.Option):  # its help gives the default, and click's "[x>=0]" would follow that
                param.get_help_extra = lambda ctx: {}  # type: ignore[method-assign]
            if param.name in ("id", "rule") and section in ("Daily", "Rules"):
                param.shell_complete = _rule_ids  # type: ignore[method-assign,assignment]
        return command

    return declare


def _warn(warnings: Sequence[str], set_aside: list[str]) -> None:
    """Prints a command's warnings, and names each file that was set aside during it, unless a warning has."""
    for warning in warnings:
        say(warning, err=True)
    for path in set_aside:
        if not any(path in warning for warning in warnings):
            say(f"limbic: A damaged file was set aside as {path}. `limbic doctor` says what to do.", err=True)


def _rule_ids(context: click.Context, begun: str) -> list["CompletionItem"]:
    from click.shell_completion import CompletionItem

    from limbic_tui.decide.rule_files import all_rules
    from limbic_tui.store.home import Home

    with suppress(LimbicError):
        return [
            CompletionItem(rule.id, help=one_line(rule.text)) for rule in all_rules(Home()) if rule.id.startswith(begun)
        ]
    return []
