"""`limbic events`."""

import click

from limbic_tui.api.views import event_view
from limbic_tui.cli.kit import Result, project_option, subcommand, table
from limbic_tui.history.events import events
from limbic_tui.history.projects import resolve
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name
from limbic_tui.model.text import cut
from limbic_tui.store.home import Home


@subcommand("Your data", "limbic events --lessons", "limbic events --project shop --json")
@click.option(
    "--all", "everything", is_flag=True, help="Also interrupts, denials and other events that are not prompts."
)
@click.option("--lessons", is_flag=True, help="Only the prompts that teach something lasting.")
@project_option
def command(home: Home, everything: bool, lessons: bool, project: str | None) -> Result:
    """List the prompts in the ledger, with their labels."""
    found = [e for e in events(home, project and resolve(home, project), everything) if e.lesson or not lessons]
    return Result([event_view(event) for event in found], lambda: _describe(found))


def _describe(found: list[Event]) -> str:
    if not found:
        return "No events. `limbic replay` reads your history."
    rows = (
        (e.id[:13], e.ts[:10], project_name(e.project), e.label + "*" * e.lesson, e.labeller, cut(e.text or e.step, 90))
        for e in found
    )
    return table(("id", "day", "project", "label", "by", "text"), rows) + "\n\n* a lesson"
