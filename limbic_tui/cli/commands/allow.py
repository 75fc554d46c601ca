"""`limbic allow`."""

import click

from limbic_tui.api.views.rules import allowed_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.model.text import SHORT_SESSION_ID
from limbic_tui.store.home import Home


@subcommand(
    "Rules",
    "limbic allow never-run-pip                     in the session that it last stopped",
    "limbic allow never-run-pip --session 4d7b5ede",
)
@click.argument("rule")
@click.option("--session", metavar="ID", is_flag=False, flag_value="", help="The session, by the start of its id.")
def command(home: Home, rule: str, session: str | None) -> Result:
    """Let a guard through for one session.

    Other sessions, and later ones, are still guarded.
    """
    from limbic_tui.decide.rules import find, title
    from limbic_tui.history.stops import allow

    found = find(home, rule)
    chosen = allow(home, found, session)
    return Result(
        allowed_view(found, chosen), f"{title(found)} stops nothing more in session {chosen[:SHORT_SESSION_ID]}."
    )
