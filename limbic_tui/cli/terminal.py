"""Printing, asking and showing progress."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.text import printable


def say(text: str, *, err: bool = False) -> None:
    """Prints text without its control characters. Results go to stdout, and all else to stderr."""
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
