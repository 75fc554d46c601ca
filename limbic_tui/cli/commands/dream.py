"""`limbic dream`."""

from pathlib import Path

import click

from limbic_tui.api.views.dream import dream_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.store.home import Home


@subcommand(
    "Daily",
    "limbic dream              propose rules, with no model",
    "limbic dream --min 3      only lessons that were given in three sessions",
    "limbic dream --llm        let a model read your prompts for what you repeat",
)
@click.option(
    "--min", "minimum", type=click.IntRange(1), default=2, metavar="N", help="Sessions that a lesson must recur in [2]."
)
@click.option(
    "--claude-md",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An instruction file to go by, besides those that the agents load.",
)
@click.option("-q", "--quiet", is_flag=True, help="Print nothing but errors.")
@llm_options
def command(home: Home, minimum: int, claude_md: Path | None, quiet: bool, llm: Wanted | None) -> Result:
    """Turn lessons that repeat into proposed rules.

    Nothing reaches an agent until you accept it, with `limbic accept` or in the console.
    """
    from limbic_tui.dream.local import dream

    with progress_bar(quiet) as progress, model_run(home, llm, progress) as oracle:
        if oracle:
            from limbic_tui.dream.with_model import dream_with

            dreamed = dream_with(home, oracle, minimum, claude_md)
        else:
            dreamed = dream(home, progress, minimum, claude_md=claude_md)
    lines = ["Nothing was sent or changed." if oracle and oracle.dry_run else dreamed.summary()]
    if not dreamed.proposed and not dreamed.covered and not oracle:
        lines.append("`limbic dream --llm` finds more lessons, and `limbic add` takes a rule that you write.")
    lines += [f"The strategy {id} {why}. `limbic reject {id}` retires it." for id, why in dreamed.retire.items()]
    if dreamed.requests:
        rows = [(request.name, request.times, request.sessions, request.text) for request in dreamed.requests]
        lines += ["", "You ask for these often. `limbic graduate ID` shows the shortcut for one:"]
        lines.append(table(("Id", "Times", "Sessions", "Request"), rows))
    return reported(Result(dream_view(dreamed), "\n".join(lines)), oracle, quiet)
