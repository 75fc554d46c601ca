"""`limbic status`."""

from limbic_tui.api.views.upkeep import status_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.status_text import describe
from limbic_tui.store.home import Home
from limbic_tui.upkeep.status import status


@subcommand("Daily", "limbic status", "limbic status --json")
def command(home: Home) -> Result:
    """Say what limbic holds, and what to do next."""
    found = status(home)
    return Result(status_view(found), describe(found))
