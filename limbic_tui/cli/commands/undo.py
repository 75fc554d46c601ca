"""`limbic undo`."""

import click

from limbic_tui.api.views.rules import decision_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.decide import journal
from limbic_tui.store.home import Home


@subcommand("Daily", "limbic undo", "limbic undo --redo")
@click.option("--redo", is_flag=True, help="Make the decision that was last undone again.")
def command(home: Home, redo: bool) -> Result:
    """Take back your last decision.

    It cannot take back what a session has already received.
    """
    entry = journal.redo(home) if redo else journal.undo(home)
    return Result(decision_view(entry), f"{'Redone' if redo else 'Undone'}: {entry.what}.")
