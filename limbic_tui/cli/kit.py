"""What every command shares: its declaration, common options, and how results reach the terminal."""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from textwrap import indent
from typing import TYPE_CHECKING, Any, NamedTuple

import click
import msgspec

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import parse_share
from limbic_tui.model.text import one_line, printable

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Result(NamedTuple):
    """What a command returns: `data` for --json, and `text` for people. `text` may be a function, to save its work."""

    data: object
    text: str | Callable[[], str]
    code: int = 0


class Command(click.Command):
    section: str

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_examples(self.epilog or "", formatter)


def write_examples(examples: str, formatter: click.HelpFormatter) -> None:
    """As a section of their own. click would indent them as a part of the last one."""
    formatter.write(f"\nExamples:\n{indent(examples, '  ')}\n")


def subcommand(
    section: str, *examples: str, hidden: bool = False, apart: bool = False
) -> Callable[[Callable[..., Result]], Command]:
    """Declares a command named after its module. It gets the home as its first argument, and the option --json.

    A command that works `apart` from the person's data leaves the home unopened.
    """

    def declare(function: Callable[..., Result]) -> Command:
        @functools.wraps(function)
        def call(as_json: bool, **options: Any) -> None:
            from limbic_tui.store.home import Home
            from limbic_tui.upkeep.opening import opened

            home = Home()
            damaged = home.damaged()
            result = function(home if apart else opened(home, lambda note: say(note, err=True)), **options)
            for path in sorted(set(home.damaged()) - set(damaged)) if name != "replay" else ():  # it says so itself
                say(f"limbic: A damaged file was set aside as {path}. `limbic doctor` says what to do.", err=True)
            if as_json:
                click.echo(msgspec.json.encode(result.data, enc_hook=str).decode())
            elif text := result.text if isinstance(result.text, str) else result.text():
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


def _rule_ids(context: click.Context, begun: str) -> list["CompletionItem"]:
    from click.shell_completion import CompletionItem

    from limbic_tui.store.home import Home

    with suppress(LimbicError):
        return [
            CompletionItem(rule.id, help=one_line(rule.text))
            for rule in Home().rules.all()
            if rule.id.startswith(begun)
        ]
    return []


def starting(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion from a fixed list."""
    return lambda context, parameter, begun: [word for word in words if word.startswith(begun)]


def agent_names(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    from limbic_tui.install.hooks import AGENTS

    return starting(AGENTS)(context, parameter, begun)


def _share(context: click.Context, option: click.Parameter, value: str | None) -> float | None:
    try:
        return None if value is None else parse_share(value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


holdout_option = click.option(
    "--holdout", metavar="SHARE|never", callback=_share, help="Share of sessions that go without the rule."
)
project_option = click.option("--project", metavar="DIR", help="One project, by its folder or its name.")
yes_option = click.option("-y", "--yes", is_flag=True, help="Do not ask first.")


def say(text: str, *, err: bool = False) -> None:
    """Results go to stdout and all else to stderr, with no control character of anyone else's."""
    click.echo(printable(text), err=err)


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str, yes: bool) -> None:
    """Returns only if the person agreed. Without a terminal nothing is asked."""
    if yes:
        return
    if not interactive():
        raise LimbicError(f"Nothing was changed, because there is no terminal to ask: {question}", "Add --yes.")
    if not click.confirm(printable(question), err=True):
        raise LimbicError("Nothing was changed.")


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Plain columns, numbers to the right. The last column is not padded, so put the long text there."""
    from rich.cells import cell_len

    body = list(rows)
    right = [bool(body) and all(isinstance(row[i], int | float) for row in body) for i in range(len(head))]
    cells = [[f"{c:,}" if isinstance(c, int) else one_line(str(c)) for c in row] for row in (head, *body)]
    widths = [max(cell_len(row[i]) for row in cells) for i in range(len(head))]

    def pad(cell: str, i: int) -> str:
        space = " " * (widths[i] - cell_len(cell))
        return space + cell if right[i] else cell + space

    return "\n".join("  ".join(pad(cell, i) for i, cell in enumerate(row)).rstrip() for row in cells)


@contextmanager
def progress_bar(quiet: bool = False) -> Iterator[Progress]:
    """Shows progress on stderr, if that is a terminal."""
    if quiet or not sys.stderr.isatty():
        yield Progress()
        return
    from rich import console, progress

    columns = (progress.TextColumn("{task.description}", markup=False), progress.BarColumn())
    bar = progress.Progress(
        *columns, progress.MofNCompleteColumn(), console=console.Console(stderr=True), transient=True
    )
    with bar:
        task = bar.add_task("Starting", total=None)
        yield Progress(lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total))
