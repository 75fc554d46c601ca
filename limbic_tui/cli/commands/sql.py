"""`limbic sql`."""

from typing import TYPE_CHECKING

import click

from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.tables import table, wrapped_table
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.api.sql import Answer


@subcommand(
    "Your data",
    "limbic sql       list the tables and their columns",
    'limbic sql "select label, count(*) from events group by 1"',
)
@click.argument("query", default="")
def command(home: Home, query: str) -> Result:
    """Query your history and rules with SQL, read-only.

    With no query it lists the tables and their columns.
    """
    from limbic_tui.api import sql

    if not query.strip():
        tables = sql.listing()
        return Result(tables.view(), wrapped_table(tables.columns, tables.rows))
    answer = sql.run(home, query)
    return Result(answer.view(), lambda: _described(answer))


def _described(answer: "Answer") -> str:
    shown = table(answer.columns, answer.text_rows())
    return f"{shown}\n\n{answer.size()}." + (" --json gives all." if answer.is_cut else "")
