"""Brings a Hindsight server up to date: when the person asks, and in passing."""

import contextlib
import math
from collections.abc import Iterator

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.service.banks import BRIEF, Synced, name_banks, server
from limbic_tui.service.sending import Sending
from limbic_tui.store.files import make_private
from limbic_tui.store.home import LOCK_WAIT, Home

WAIT = 300.0  # seconds for one request of `limbic sync`; a server with a model reads each memory


def sync(home: Home, progress: Progress | None = None, *, again: bool = False) -> Synced:
    """Sends everything, and looks through every bank for what was forgotten. `again` distrusts what was confirmed."""
    if not home.config().hindsight:
        raise LimbicError("No Hindsight server is set.", "Set one: limbic config hindsight http://127.0.0.1:8888")
    with _turn(home, LOCK_WAIT) as ours:
        if not ours:
            raise LimbicError("Another limbic is still syncing.", "Try again when it is done.")
        sending = Sending(home, server(home, WAIT), progress or Progress(), math.inf)
        return sending.run(thorough=True, again=again)


def catch_up(home: Home) -> str:
    """What other verbs do once they have let go of the home's lock. Returns what the person should be told."""
    if not home.config().hindsight:
        return ""
    try:
        with _turn(home, 0) as ours:
            return Sending(home, server(home, BRIEF), Progress(), BRIEF).run().note() if ours else ""
    except (LimbicError, OSError) as error:
        return f"Not synced with Hindsight: {error}"


@contextlib.contextmanager
def _turn(home: Home, wait: float) -> Iterator[bool]:
    """A lock of its own: the home's is never held while the network is waited for."""
    from filelock import FileLock

    name_banks(home)
    make_private(home.path)
    lock = FileLock(home.path / "sync.lock", timeout=wait, mode=0o600)
    with contextlib.suppress(TimeoutError):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()
