"""`limbic learn`."""

import click

from limbic_tui.api.views.memory import learned_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.model.text import count
from limbic_tui.store.home import Home


@subcommand("Memory", "limbic learn", "limbic learn --depth full --project ~/shop")
@project_option
@click.option(
    "--depth",
    type=click.Choice(("quick", "full"), case_sensitive=False),
    default="quick",
    help="full reads far more of git.",
)
def command(home: Home, project: str | None, depth: str) -> Result:
    """Propose a few facts from manifests, docs and git history.

    They say how to test, lint and release, and which files change together. They wait in the Inbox.
    """
    from limbic_tui.propose.learn import learn

    learned = learn(home, project, depth)
    view = learned_view(learned)
    if not learned.facts:
        return Result(view, f"Found no command and no files that change together in {learned.project}.")
    waiting = f"{count(len(learned.rules), 'proposal')} in the Inbox: review with `limbic`, or `limbic rules`."
    listed = table(("from", "fact"), [(fact.why, fact.text) for fact in learned.facts])
    return Result(view, f"{listed}\n\n{waiting if learned.rules else 'All of these are decided already.'}")
