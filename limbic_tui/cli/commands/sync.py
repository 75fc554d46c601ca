"""`limbic sync`."""

import click

from limbic_tui.cli.kit import Result, progress_bar, say, subcommand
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
    if note := done.note():
        say(note, err=True)
    did = [f"Sent {count(done.retained, 'memory', 'memories')}."] * bool(done.retained)
    did += [f"Reported the use of {count(done.uses, 'memory', 'memories')}."] * bool(done.uses)
    did += [f"Deleted {count(done.removed, 'memory', 'memories')} from the server."] * bool(done.removed)
    return Result(done, " ".join(did) or ("" if note else "The banks are up to date."), int(bool(note)))
