"""`limbic reject`."""

import click

from limbic_tui.api.views.rules import rule_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.decide.rules import reject, title
from limbic_tui.store.home import Home


@subcommand("Daily", "limbic reject keep-replies-short")
@click.argument("id")
def command(home: Home, id: str) -> Result:
    """Reject a proposal, or retire an accepted rule.

    Its lesson is not proposed again, however often it comes up.
    """
    rule = reject(home, id)
    stays = f" {rule.graduated_to} stays until you delete it." if rule.is_shortcut and rule.graduated_to else ""
    return Result(rule_view(rule), f"{rule.status.capitalize()} {title(rule)}. `limbic undo` takes that back.{stays}")
