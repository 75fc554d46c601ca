"""`limbic answer`."""

import click

from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.store.home import Home


@subcommand("Rules", "limbic answer 4d7b5ede-0c1f-4a57-9d2e-6b8f0a3c5e71", hidden=True)
@click.argument("session")
def command(home: Home, session: str) -> Result:
    """Carry out the answer that was typed to an offer; the hook runs this."""
    from limbic_tui.decide.offers import carry_out

    line = carry_out(home, session)
    return Result({"line": line}, line)
