"""Sends a Hindsight server what waits for it. Every write can be repeated, so one that got no answer is sent again."""

import contextlib
import math
import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby

from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.bank.documents import Document, bank_of, is_forgotten, uses
from limbic_tui.bank.queue import UNSURE, Bank, Met, Queue, mark, uses_digest, waiting
from limbic_tui.bank.server import KEY, Away, Refused, Server
from limbic_tui.model.clock import stamp
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.progress import Progress
from limbic_tui.model.text import count
from limbic_tui.service import projects
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import LOCK_WAIT, Home

BATCH = 20  # memories in one request; a kill makes limbic send at most these again
WAIT = 300.0  # seconds for one request of `limbic sync`; a server with a model reads each memory
BRIEF = 5.0  # seconds that another command gives to sending, and to each request
PAUSE = timedelta(minutes=1)  # other commands leave a server alone for this long once it has kept one waiting


class Remote(Struct):
    """What is known of one server. Only the holder of `sync.lock` writes it."""

    banks: dict[str, Bank] = field(default_factory=dict)
    synced: str = ""


class Synced(Struct):
    retained: int = 0
    removed: int = 0
    uses: int = 0
    waiting: int = 0
    trouble: str = ""

    def note(self) -> str:
        waits = f"Kept here until the next sync: {count(self.waiting, 'write')}." * bool(self.waiting)
        return f"{self.trouble} {waits}".strip()


class Link(Struct, frozen=True):
    """The state of sharing, as far as it can be told without asking the server."""

    url: str
    waiting: int
    synced: str
    banks: dict[str, str]  # by project


def server(home: Home, wait: float) -> Server:
    return Server(home.config().hindsight, home.env.get(KEY, ""), wait)


def banks(home: Home) -> dict[str, str]:
    return {project.id: bank_of(project) for project in projects.known(home)}


def name_banks(home: Home) -> None:
    """A repository without a remote is named by its first commit, which takes git to find."""
    if any(not (project.remote or project.origin) for project in projects.known(home)):
        from limbic_tui.service.pack import identify

        identify(home)


def met(home: Home) -> dict[str, Met]:
    return home.load("bank-met", dict[str, Met], {})


def link(home: Home) -> Link | None:
    """None while no server is set."""
    if not (url := home.config().hindsight):
        return None
    remote = _remotes(home).get(url, Remote())
    return Link(url, len(_queue(home, remote)), remote.synced, banks(home))


def sync(home: Home, progress: Progress | None = None, *, again: bool = False) -> Synced:
    """Sends everything, and looks through every bank for what was forgotten. `again` distrusts what was confirmed."""
    if not home.config().hindsight:
        raise LimbicError("No Hindsight server is set.", "Set one: limbic config hindsight http://127.0.0.1:8888")
    with _turn(home, LOCK_WAIT) as ours:
        if not ours:
            raise LimbicError("Another limbic is still syncing.", "Try again when it is done.")
        sending = _Sending(home, server(home, WAIT), progress or Progress(), math.inf)
        return sending.run(thorough=True, again=again)


def catch_up(home: Home, seconds: float = BRIEF) -> str:
    """What other verbs do in passing. It never fails; it returns what the person should be told, if anything."""
    try:
        if not home.config().hindsight:
            return ""
        with _turn(home, 0) as ours:
            if not ours:
                return "Another limbic is syncing with Hindsight."
            return _Sending(home, server(home, seconds), Progress(), seconds).run().note()
    except LimbicError as error:
        return f"Not synced with Hindsight: {error}"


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


def _remotes(home: Home) -> dict[str, Remote]:
    return home.load("banks", dict[str, Remote], {})


def _queue(home: Home, remote: Remote) -> Queue:
    confirmed = {name: Bank() for name in home.load("bank-left", set[str], set())} | remote.banks
    records = home.ledger.all(Memory), home.ledger.all(Recall)
    return waiting(*records, read_forgotten(home), banks(home), confirmed, met(home))


@contextlib.contextmanager
def _turn(home: Home, wait: float) -> Iterator[bool]:
    """A lock of its own: the home's is never held while the network is waited for."""
    from filelock import FileLock

    name_banks(home)
    lock = FileLock(home.path / "sync.lock", timeout=wait, mode=0o600)
    with contextlib.suppress(OSError):  # which a timeout is
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()


class _Sending:
    """One run through the queue. A write is noted as unsure before it is sent, and as done once it is confirmed."""

    def __init__(self, home: Home, server: Server, progress: Progress, seconds: float) -> None:
        self.home, self.server, self.progress = home, server, progress
        self.until = time.monotonic() + seconds
        self.remotes = _remotes(home)
        self.remote = self.remotes.setdefault(server.url, Remote())
        self.result = Synced()

    def run(self, *, thorough: bool = False, again: bool = False) -> Synced:
        for bank in self.remote.banks.values() if again else ():
            bank.documents, bank.uses = dict.fromkeys(bank.documents, UNSURE), {}
        queue = _queue(self.home, self.remote)
        if thorough:  # another machine may have sent, since, what was forgotten here
            queue = replace(queue, sweeps=sorted({*queue.sweeps, *self.remote.banks, *banks(self.home).values()}))
        elif not queue:
            return self.result
        try:
            with contextlib.nullcontext() if thorough else patience(self.home):
                self.server.version()  # or a wrong address would pass for a server with no such document
                self._send(queue)
        except (Away, Refused) as error:
            self.result.trouble = str(error)
        self.result.waiting = len(_queue(self.home, self.remote))
        if not (self.result.waiting or self.result.trouble):
            self._finish()
        return self.result

    def _send(self, queue: Queue) -> None:
        for name in queue.sweeps:
            self._sweep(name)
        for start in range(0, len(queue.retains), BATCH):
            self.progress.report("Sending memories", start, len(queue.retains))
            batch = sorted(queue.retains[start : start + BATCH], key=lambda pair: pair[0])
            for name, pairs in groupby(batch, key=lambda pair: pair[0]):
                self._retain(name, [each for _, each in pairs])
            if self._spent():
                break
        rest = _queue(self.home, self.remote)  # which also has what was forgotten meanwhile
        for name in rest.sweeps:
            self._sweep(name)
        for name, id in () if rest.retains and self._spent() else rest.deletes:  # what replaces them goes first
            self._delete(name, id)
        for name, id, tags in rest.uses:
            if not self._spent() and (name, id) not in {(bank, each.id) for bank, each in rest.retains}:
                self.server.count_uses(name, id, tags)
                self._bank(name).uses[id] = uses_digest(tags)
                self.result.uses += 1
        self._save()

    def _sweep(self, name: str) -> None:
        """Goes by the bank's own listing, so it also finds what another machine sent. It is never cut short."""
        forgotten = read_forgotten(self.home)
        bank = self._bank(name)
        held = self.server.listing(name) if mark(forgotten) else []
        unlisted = bank.documents.keys() - {each.id for each in held}
        for each in (*held, *map(Document, unlisted)):
            if is_forgotten(each, forgotten):
                self._delete(name, each.id)
        bank.swept = mark(forgotten)
        self._save()

    def _retain(self, name: str, documents: list[Document]) -> None:
        bank, forgotten = self._bank(name), read_forgotten(self.home)
        documents = [each for each in documents if not is_forgotten(each, forgotten)]
        if not documents:
            return
        counted = [self._with_uses(name, each) if each.id in bank.documents else each for each in documents]
        bank.documents.update({each.id: UNSURE for each in documents})
        self._save()
        try:
            self.server.retain(name, counted)
        except Refused as error:  # one memory must not hold up the others
            if len(documents) == 1:
                self.result.trouble = str(error)
            for each in documents if len(documents) > 1 else ():
                self._retain(name, [each])
            return
        bank.documents.update({each.id: each.digest for each in documents})
        self.result.retained += len(documents)
        self._save()

    def _with_uses(self, name: str, new: Document) -> Document:
        """Replacing a document replaces its tags."""
        return replace(new, tags=(*new.tags, *sorted(uses(self.server.tags(name, new.id) or ()))))

    def _delete(self, name: str, id: str) -> None:
        self.server.delete(name, id)
        self._bank(name).documents.pop(id, None)
        self._bank(name).uses.pop(id, None)
        self.result.removed += 1

    def _finish(self) -> None:
        """Not even the name of a forgotten project's bank stays."""
        with self.home.lock():
            now, current = mark(read_forgotten(self.home)), banks(self.home).values()
            done = {name for name, bank in self.remote.banks.items() if bank.swept == now and not bank.documents}
            if left := self.home.load("bank-left", set[str], set()):
                self.home.save("bank-left", left - done)
            for name in done.difference(current):
                del self.remote.banks[name]
            self.remote.synced = self.home.stamp()
            self.home.save("bank-pause", ("", ""))
            self._save()

    def _bank(self, name: str) -> Bank:
        return self.remote.banks.setdefault(name, Bank())

    def _spent(self) -> bool:
        return self.progress.cancelled or time.monotonic() > self.until

    def _save(self) -> None:
        self.home.save("banks", self.remotes)
