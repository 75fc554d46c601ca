"""`limbic sync`."""

import click

from limbic_tui.api.views.memory import sync_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.exit_codes import FAILED
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.model.text import count
from limbic_tui.store.home import Home


@subcommand(
    "Memory",
    "limbic config hindsight http://127.0.0.1:8888    choose a server, once",
    "limbic sync",
    "limbic sync --again                              after the server lost its data",
)
@click.option("--again", is_flag=True, help="Also send what the server has confirmed before.")
def command(home: Home, again: bool) -> Result:
    """Send the memories that wait to your Hindsight server.

    Replay and the memory commands also do so, for a few seconds each. It exits 1 if anything still waits.
    """
    from limbic_tui.memory.sync import sync

    with progress_bar() as progress:
        done = sync(home, progress, again=again)
    note = done.note()
    counts = {
        "Sent {}.": done.retained,
        "Reported the use of {}.": done.uses,
        "Deleted {} from the server.": done.removed,
    }
    did = " ".join(words.format(count(number, "memory", "memories")) for words, number in counts.items() if number)
    if note:
        return Result(sync_view(done), did, FAILED, warnings=[note])
    return Result(sync_view(done), did or "The banks are up to date.")
