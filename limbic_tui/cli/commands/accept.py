"""`limbic accept`."""

from typing import Literal

import click

from limbic_tui.cli.cards import accepted
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import holdout_option
from limbic_tui.decide.rules import accept
from limbic_tui.model.rule import LEVELS, Level
from limbic_tui.store.home import Home


@subcommand("Daily", "limbic accept use-pnpm-not-npm", "limbic accept use-pnpm --level guard --holdout never")
@click.argument("id")
@holdout_option
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="note: at session start. remind: at the step. guard: stops it.",
)
@click.option("--instead", "conflict", flag_value="retire", help="Retire the rules that this one contradicts.")
@click.option("--both", "conflict", flag_value="keep", help="Keep the rules that this one contradicts.")
def command(
    home: Home, id: str, holdout: float | None, level: Level | None, conflict: Literal["retire", "keep"] | None
) -> Result:
    """Accept a proposal, so that new sessions get it.

    On a rule that is already accepted, it changes the level or the holdout.
    """
    return accepted(home, accept(home, id, holdout, level, conflict or None))
