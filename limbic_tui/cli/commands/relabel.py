"""`limbic relabel`."""

import click

from limbic_tui.api.views.history import event_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.model.event import LABELS
from limbic_tui.replay.relabel import relabel
from limbic_tui.store.home import Home


@subcommand("Your data", "limbic relabel 3f2a91c0 correction --lesson", "limbic relabel 3f2a91c0 neutral")
@click.argument("event")
@click.argument("label", type=click.Choice(LABELS, case_sensitive=False), metavar="LABEL")
@click.option("--lesson/--no-lesson", default=None, help="Whether a standing rule would have saved this exchange.")
def command(home: Home, event: str, label: str, lesson: bool | None) -> Result:
    """Give a prompt your own label, which always wins.

    LABEL is correction, fix_request, challenge, rephrase, missed_step, directive, accept, neutral or not_typed.
    """
    changed = relabel(home, event, label, lesson)
    named = f"{changed.label}, a lesson" if changed.lesson else changed.label
    return Result(event_view(changed), f"Labelled {named}: {changed.text}")
