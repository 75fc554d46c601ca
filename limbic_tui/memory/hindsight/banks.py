"""What this home knows of its Hindsight server and its banks. Nothing here waits for the network."""

import contextlib
from collections.abc import Iterator
from datetime import timedelta

from msgspec import Struct, field

from limbic_tui.agents.registration import HINDSIGHT_KEY
from limbic_tui.core.repo import checkout
from limbic_tui.history import projects
from limbic_tui.memory.hindsight.documents import bank_of
from limbic_tui.memory.hindsight.queue import Bank, Met, Queue, mark, waiting
from limbic_tui.memory.hindsight.server import Away, Server
from limbic_tui.memory.merged import viewed
from limbic_tui.model.clock import stamp
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.text import count
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home

BRIEF = 5.0  # seconds that a command other than `sync` gives to sending, and to each request
PAUSE = timedelta(minutes=1)  # such commands leave a server alone for this long once it has kept one waiting


class Remote(Struct):
    """What is known of one server. Only the holder of `sync.lock` writes it."""

    banks: dict[str, Bank] = field(default_factory=dict)
    synced: str = ""
    trouble: str = ""  # with the last attempt
    refused: bool = False  # the trouble was the server's answer, and not its absence


class Synced(Struct):
    retained: int = 0
    removed: int = 0
    uses: int = 0
    waiting: int = 0
    trouble: str = ""

    def note(self) -> str:
        waits = f"Kept here until the next sync: {count(self.waiting, 'write')}." if self.waiting else ""
        return f"{self.trouble} {waits}".strip()


def server(home: Home, wait: float) -> Server:
    return Server(home.config().hindsight, home.env.get(HINDSIGHT_KEY, ""), wait)


def banks(home: Home) -> dict[str, str]:
    return {project.id: bank_of(project) for project in projects.known(home)}


def name_banks(home: Home) -> None:
    """A repository without a remote is named by its first commit, which takes git to find."""
    if any(not (p.remote or p.origin) and p.seen for p in projects.known(home)):
        projects.identify(home)


def join(home: Home, project: str) -> bool:
    """A fresh clone has a bank before limbic has read a session of it. True if `project` is now known."""
    if not (home.config().hindsight and checkout(project)[0]) or projects.is_barred(home, project):
        return False
    return bool(projects.register(home, project))


def met(home: Home) -> dict[str, Met]:
    """The memories that a recall found in a bank alone, by id."""
    return home.load("bank-met", dict[str, Met], {})


def remotes(home: Home) -> dict[str, Remote]:
    return home.load("banks", dict[str, Remote], {})


def queued(home: Home, remote: Remote) -> Queue:
    confirmed = {name: Bank() for name in home.load("bank-left", set[str], set())} | remote.banks
    records = viewed(home.ledger.all(Memory)), home.ledger.all(Recall)
    return waiting(*records, read_forgotten(home), banks(home), confirmed, met(home))


def refusal(home: Home) -> str:
    """Why a server that answers has not taken what waits, or ""."""
    remote = remotes(home).get(home.config().hindsight, Remote())
    return remote.trouble if remote.refused and queued(home, remote) else ""


def unswept(home: Home) -> list[str]:
    """The servers, set now or earlier, that have not been cleared of all that was forgotten."""
    now, current, known = mark(read_forgotten(home)), home.config().hindsight, remotes(home)
    earlier = [url for url, r in known.items() if any(b.documents and b.swept != now for b in r.banks.values())]
    waiting = current and queued(home, known.get(current, Remote())).sweeps
    return sorted({*earlier, current} if waiting else earlier)


@contextlib.contextmanager
def patience(home: Home) -> Iterator[None]:
    """Around requests made in passing, so that a server which hangs holds up one command, and not each."""
    url, until = home.load("bank-pause", tuple[str, str], ("", ""))
    if url == home.config().hindsight and home.stamp() < until <= stamp(home.now() + PAUSE):
        raise Away(f"The Hindsight server at {url} did not answer in time a moment ago.")
    try:
        yield
    except Away as error:
        if error.slow:
            home.save("bank-pause", (home.config().hindsight, stamp(home.now() + PAUSE)))
        raise


def leave(home: Home, scopes: set[str]) -> None:
    """Call this before forgotten projects leave the list, so that their banks are still cleared. Hold the lock."""
    if home.config().hindsight and (left := {bank for id, bank in banks(home).items() if id in scopes}):
        home.save("bank-left", left | home.load("bank-left", set[str], set()))
    forgotten, before = read_forgotten(home), met(home)
    after = {id: each for id, each in before.items() if each.project not in scopes and not forgotten.has(id)}
    if after != before:
        home.save("bank-met", after)
