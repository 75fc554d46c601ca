"""`limbic projects`."""

import click

from limbic_tui.api.views.history import project_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import yes_option
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import confirm
from limbic_tui.history.projects import projects, resolve
from limbic_tui.store.home import Home
from limbic_tui.upkeep.move_projects import merge


@subcommand("Your data", "limbic projects", "limbic projects --merge ~/old/shop ~/code/shop")
@click.option("--merge", "pair", nargs=2, metavar="FROM INTO", help="Make one project part of another, for good.")
@yes_option
def command(home: Home, pair: tuple[str, str] | None, yes: bool) -> Result:
    """List the projects in your history, or merge two.

    A project is a repository, with its worktrees and subfolders.
    """
    if pair:
        source, into = (resolve(home, name) for name in pair)
        confirm(f"Make {source}, with its sessions and rules, part of {into} for good?", yes)
        merge(home, source, into)
    found = projects(home)
    rows = [
        (p.name, p.sessions, p.prompts, p.rules, p.last[:10], p.id if p.exists else f"{p.id} (gone)") for p in found
    ]
    text = table(("project", "sessions", "prompts", "rules", "last", "folder"), rows)
    view = [project_view(project) for project in found]
    return Result(view, text if found else "No projects. `limbic replay` reads your history.")
