"""`limbic undo`."""

import click

from limbic_tui.cli.kit import Result, subcommand
from limbic_tui.decide import journal
from limbic_tui.store.home import Home


@subcommand("Daily", "limbic undo", "limbic undo --redo")
@click.option("--redo", is_flag=True, help="Make the decision that was last undone again.")
def command(home: Home, redo: bool) -> Result:
    """Take back your last decision.

    It cannot take back what a session has already received.
    """
    entry = journal.redo(home) if redo else journal.undo(home)
    data = {"what": entry.what, "rules": [change.id for change in entry.rules], "files": [c.path for c in entry.files]}
    return Result(data, f"{'Redone' if redo else 'Undone'}: {entry.what}.")
