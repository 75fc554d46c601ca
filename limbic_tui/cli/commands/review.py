"""`limbic review`."""

from pathlib import Path

import click

from limbic_tui.api.views.measure import review_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.exit_codes import DONE, FAILED
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.terminal import progress_bar, say
from limbic_tui.store.home import Home


@subcommand(
    "Rules",
    "limbic review                      all that is not committed",
    "limbic review --staged             in a pre-commit hook",
    "limbic review origin/main..HEAD    in CI, with the commit messages",
)
@click.argument("span", metavar="[RANGE]", required=False)
@click.option("--staged", "--cached", "staged", is_flag=True, help="Only the staged changes.")
@click.option(
    "--message",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Only the commit message in this file, as a commit-msg hook gets it.",
)
@llm_options
def command(home: Home, span: str | None, staged: bool, message: Path | None, llm: Wanted | None) -> Result:
    """Check a git diff against your rules.

    Runs the content, path and commit checks, and exits 1 on a finding. With --llm a model also reads the diff against
    the rules that have no check.
    """
    from limbic_tui.measure.review import review
    from limbic_tui.model.text import one_line

    if staged + bool(span) + bool(message) > 1:
        raise click.UsageError("Give only one of RANGE, --staged and --message.")
    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        result = review(home, staged=staged, range=span, message=message, oracle=oracle)
    for warning in result.warnings:
        say(f"limbic: {warning}", err=True)
    lines = [f"{one_line(repr(finding))}\n    {one_line(finding.text)}" for finding in result.findings]
    code = FAILED if result.findings else DONE
    return reported(Result(review_view(result), "\n".join([*lines, result.summary()]), code), oracle)
