"""`limbic events`."""

import click

from limbic_tui.api.views.history import event_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.history.events import events
from limbic_tui.history.projects import resolve
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name
from limbic_tui.model.text import cut, one_line
from limbic_tui.store.home import Home

ID_WIDTH = 13  # two groups of a UUID, which is enough for `limbic relabel` and `limbic forget`
TEXT_WIDTH = 90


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
    width = max(len(name) for name in ["project", *map(project_name, {event.project for event in found})])
    lines = [_line("id", "day", "project", "label", "by", "text", width)]
    for event in found:
        label = f"{event.label}*" if event.lesson else event.label
        text = cut(one_line(event.text or event.step), TEXT_WIDTH)
        project = one_line(project_name(event.project))
        lines.append(_line(event.id[:ID_WIDTH], event.ts[:10], project, label, event.labeller, text, width))
    return "\n".join([*lines, "", "* a lesson"])


def _line(id: str, day: str, project: str, label: str, by: str, text: str, project_width: int) -> str:
    """Not a `table`, which would take seconds over a ledger of ten thousand prompts."""
    return f"{id:{ID_WIDTH}}  {day:10}  {project:{project_width}}  {label:12}  {by:6}  {text}".rstrip()
