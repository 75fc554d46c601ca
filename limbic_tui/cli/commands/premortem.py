"""`limbic premortem`."""

import click

from limbic_tui.api.views.insight import premortem_view
from limbic_tui.cli import reports
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.store.home import Home


@subcommand("Reports", 'limbic premortem "fix the rounding of totals" --project .')
@click.argument("task", nargs=-1, required=True)
@project_option
def command(home: Home, task: tuple[str, ...], project: str | None) -> Result:
    """Show how your sessions usually go wrong, and what prevents that.

    Give TASK as you would to the agent. `limbic replay SESSION` sets an old session beside its forecast.
    """
    from limbic_tui.insight.premortem import premortem

    found = premortem(home, " ".join(task), project)
    return Result(premortem_view(found), lambda: reports.premortem(found))
