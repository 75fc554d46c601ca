"""`limbic eval`."""

import click

from limbic_tui.api.views.efficacy import evaluation_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, model_options, model_run, reported
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.store.home import Home


@subcommand("Rules", "limbic eval --dry-run  what would be sent, and its cost", "limbic eval --rule use-pnpm --runs 3")
@click.option("--rule", metavar="ID", help="One rule, which may be a proposal. The default is all accepted rules.")
@click.option("--runs", type=click.IntRange(1), default=1, metavar="N", help="Times that each task is tried [1].")
@click.option("--llm", "_implied", is_flag=True, hidden=True, expose_value=False)
@model_options
def command(home: Home, rule: str | None, runs: int, llm: Wanted) -> Result:
    """Try rules on their old tasks today, with a model.

    Each task is put to the model with the rule, without it and with a placebo. The rule's check decides, or else a
    judge who is not told the arm. Redacted excerpts leave this machine. The result is a hint, never the verdict.
    """
    from limbic_tui.measure.evaluate import UNFINISHED, evaluate

    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        assert oracle
        found = evaluate(home, oracle, rule, runs)
    lines = [f"{result.rule}\n  {result.summary}" for result in found.results]
    for id, why in found.skipped.items():
        if not (llm.dry_run and why == UNFINISHED):
            lines.append(f"{id}\n  Not tested: {why}.")
    if found.results:
        lines.append("\nThis is what a model says it would do. `limbic efficacy` has the verdicts from real sessions.")
    if llm.dry_run and found.skipped:
        lines.append("A rule with no check also takes one call to the judge for each task and run.")
    nothing = "Nothing to test until a rule is accepted. --rule tests a proposal."
    return reported(Result(evaluation_view(found), "\n".join(lines) + "\n" if lines else nothing), oracle)
