"""`limbic audit`."""

from pathlib import Path

import click

from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import force_option, output_option, project_option
from limbic_tui.cli.reports import shown, tables_option
from limbic_tui.store.home import Home


@subcommand(
    "Reports",
    "limbic audit --project .",
    "limbic audit --split-date 2026-03-01    before that day beside from it on",
    "limbic audit --output audit.md",
)
@project_option
@click.option("--split-date", metavar="YYYY-MM-DD", help="Compare the sessions before this day with the rest.")
@tables_option
@output_option
@force_option
def command(
    home: Home, project: str | None, split_date: str | None, tables: bool, output: Path | None, force: bool
) -> Result:
    """Show how your sessions most often go wrong, and what to do about it.

    The tables add what gets corrected, which tools fail, and where tokens go.
    """
    from limbic_tui.insight.reports import audit

    return shown(home, audit(home, project, split_date), tables, output, force)
