"""`limbic retest`."""

import click

from limbic_tui.api.views.efficacy import retest_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import holdout_option, yes_option
from limbic_tui.cli.terminal import confirm, interactive, say
from limbic_tui.store.home import Home


@subcommand(
    "Rules",
    "limbic retest                            the rules that were proved on another model",
    "limbic retest use-pnpm --holdout 0.5 --write",
    "limbic retest use-pnpm --retire --write  it is no longer needed",
)
@click.argument("ids", nargs=-1, metavar="[ID]...")
@holdout_option
@click.option("--retire", is_flag=True, help="Retire the rules instead.")
@click.option("--write", is_flag=True, help="Also when that takes a rule out of an instruction file.")
@yes_option
def command(home: Home, ids: tuple[str, ...], holdout: float | None, retire: bool, write: bool, yes: bool) -> Result:
    """Start a rule's test again, as after a change of model.

    A graduated rule leaves its instruction file and is injected again, so that some sessions can go without it.
    """
    from limbic_tui.measure import efficacy, retest

    if retire and (not ids or holdout is not None):
        raise click.UsageError("--retire needs the id of a rule, and takes no --holdout.")
    chosen = ids or efficacy.efficacy(home).retest
    plan = retest.retire_plan(home, *chosen) if retire else retest.plan(home, chosen, holdout)
    planned = retest_view(plan, written=False)
    if not chosen:
        return Result(planned, "No rule's evidence comes from a model that you have stopped using.")
    offer = "" if ids else "The evidence for these rules comes from another model:\n  " + "\n  ".join(chosen)
    shown = "".join(f"{part}\n\n" for part in (offer, plan.diff, "\n".join(plan.notes)) if part)
    if not write and (plan.diff or not ids):
        return Result(planned, f"{shown}Nothing was changed. Add --write to go ahead.")
    if plan.diff and interactive() and not yes:
        say(shown.rstrip(), err=True)
        confirm("Make this change?", yes)
        shown = ""
    retest.apply(home, plan)
    return Result(retest_view(plan, written=True), f"{shown}{plan.what}. `limbic undo` takes that back.")
