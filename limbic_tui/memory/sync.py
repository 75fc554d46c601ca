"""Brings a Hindsight server up to date: when the person asks, and in passing."""

import math

from msgspec import Struct

from limbic_tui.memory.hindsight.banks import Remote, Synced, banks, queued, remotes, server
from limbic_tui.memory.hindsight.sending import Sending, turn_to_send
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.store.home import LOCK_WAIT, Home

WAIT = 300.0  # seconds for one request of `limbic sync`; a server with a model reads each memory


def sync(home: Home, progress: Progress | None = None, *, again: bool = False) -> Synced:
    """Sends everything, and looks through every bank for what was forgotten. `again` distrusts what was confirmed."""
    if not home.config().hindsight:
        raise LimbicError("No Hindsight server is set.", "Set one: limbic config hindsight http://127.0.0.1:8888")
    with turn_to_send(home, LOCK_WAIT) as ours:
        if not ours:
            raise LimbicError("Another limbic is still syncing.", "Try again when it is done.")
        sending = Sending(home, server(home, WAIT), progress or Progress(), math.inf)
        return sending.run(thorough=True, again=again)


class Link(Struct, frozen=True):
    """The state of sharing, as far as it can be told without asking the server."""

    url: str
    waiting: int
    synced: str
    trouble: str
    banks: dict[str, str]  # by project


def link(home: Home) -> Link | None:
    """The state of sharing, or None while no server is set."""
    if not (url := home.config().hindsight):
        return None
    remote = remotes(home).get(url, Remote())
    writes = len(queued(home, remote))
    return Link(url, writes, remote.synced, remote.trouble if writes else "", banks(home))


def unsent(home: Home) -> str:
    """What the person should be told after a change, if the server has not got it."""
    found = link(home)
    return Synced(waiting=found.waiting, trouble=found.trouble).note() if found else ""
