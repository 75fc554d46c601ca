"""`limbic commits`."""

from pathlib import Path

import click

from limbic_tui.api.views.measure import commits_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.model.text import SHORT_SESSION_ID
from limbic_tui.store.home import Home

FAULTS_SHOWN = 15


@subcommand("Reports", "limbic commits", "limbic commits --project .")
@project_option
@click.option(
    "--claude-md",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take commit rules from this file, in place of those that the agents load.",
)
def command(home: Home, project: str | None, claude_md: Path | None) -> Result:
    """Check the agent's commit messages against your commit rules.

    The rules are your accepted ones, and the lines of your instruction files that can be checked.
    """
    from limbic_tui.measure.commits import commits
    from limbic_tui.model.project import project_name

    with progress_bar() as progress:
        result = commits(home, project, claude_md, progress)
    parts = [result.summary()]
    if result.rules:
        rows = [(tally.broken, tally.commits, tally.rule, tally.text) for tally in result.rules]
        parts.append(table(("Broken", "Commits", "From", "Rule"), rows))
    if result.faults:
        latest = [
            (f.ts[:10], project_name(f.project), f.session[:SHORT_SESSION_ID], f.rule, f.what)
            for f in result.faults[:FAULTS_SHOWN]
        ]
        parts.append(table(("Day", "Project", "Session", "From", "Latest"), latest))
    return Result(commits_view(result), "\n\n".join(parts))
