"""`limbic share`."""

import click

from limbic_tui.api.views.rules import shared_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.decide.rules import find
from limbic_tui.decide.team import share
from limbic_tui.store.home import Home


@subcommand("Rules", "limbic share use-pnpm-not-npm", "limbic share use-pnpm-not-npm --project ~/code/shop")
@click.argument("id")
@click.option("--project", metavar="DIR", help="The repository. By default the rule's own, or the one you are in.")
@click.option("--overwrite", is_flag=True, help="Replace a file of that name that says something else.")
def command(home: Home, id: str, project: str | None, overwrite: bool) -> Result:
    """Write a rule into a repository, for your team.

    It goes into .limbic/rules/ with its check and without your quotes. Once it is committed, it waits in each
    teammate's Inbox, and `limbic review` uses it in CI.
    """
    rule = find(home, id)
    path = share(home, rule, project, overwrite)
    return Result(shared_view(rule, path), f"Wrote {path}. Commit it to share it.")
