"""The options that several commands share, and their shell completion."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from limbic_tui.model.rule import parse_share


def starting(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion from a fixed list."""
    return lambda context, parameter, begun: [word for word in words if word.startswith(begun)]


def agent_names(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    from limbic_tui.core.agent_table import TABLE

    return starting(TABLE)(context, parameter, begun)


def _share(context: click.Context, option: click.Parameter, value: str | None) -> float | None:
    try:
        return None if value is None else parse_share(value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Also save it as Markdown in this file."
)
force_option = click.option("--force", is_flag=True, help="Replace a file that limbic did not write, with a backup.")
holdout_option = click.option(
    "--holdout", metavar="SHARE|never", callback=_share, help="Share of sessions that go without the rule."
)
project_option = click.option("--project", metavar="DIR", help="One project, by its folder or its name.")
yes_option = click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
