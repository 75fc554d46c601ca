"""`limbic add`."""

import click

from limbic_tui.cli.cards import accepted
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import holdout_option
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.decide.rules import add
from limbic_tui.model.rule import LEVELS, Level
from limbic_tui.store.home import Home


@subcommand(
    "Daily",
    "limbic add 'Keep explanations short'",
    "limbic add 'Never run `npm`; use `pnpm`' --project . --level guard",
)
@click.argument("text")
@click.option("--project", metavar="DIR", help="Only for this repository. Without it, the rule is global.")
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="note (a new rule's default): at session start. remind: at the step. guard: stops it.",
)
@holdout_option
@llm_options
def command(
    home: Home, text: str, project: str | None, level: Level | None, holdout: float | None, llm: Wanted | None
) -> Result:
    """Add a rule in your own words, accepted at once.

    Its check is read from the sentence where all of it is understood; with --llm a model writes one for any other.
    Adding a sentence again changes only the options that you give.
    """
    if llm is None:
        return accepted(home, add(home, text, project, level, holdout))
    from limbic_tui.decide.drafting import check_by_model

    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        checked = check_by_model(oracle, text) if oracle else None
    if llm.dry_run or progress.cancelled:
        return reported(Result({}, "Nothing was added."), oracle)
    return reported(accepted(home, add(home, text, project, level, holdout, checked=checked)), oracle)
