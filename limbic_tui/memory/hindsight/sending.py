"""Sends a Hindsight server what waits for it. Every write can be repeated, so one that got no answer is sent again."""

import contextlib
import math
import time
from collections.abc import Iterator
from http import HTTPStatus
from itertools import groupby

from msgspec.structs import replace

from limbic_tui.memory.hindsight.banks import (
    BRIEF,
    Remote,
    Synced,
    banks,
    name_banks,
    patience,
    queued,
    remotes,
    server,
)
from limbic_tui.memory.hindsight.documents import Document, is_forgotten, uses
from limbic_tui.memory.hindsight.queue import UNSURE, Bank, Queue, mark, uses_digest
from limbic_tui.memory.hindsight.server import Away, Refused, Server
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.store.files import make_private
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home

BATCH = 20  # memories in one request; a kill makes limbic send at most these again


class Sending:
    """One run through the queue. A write is noted as unsure before it is sent, and as done once it is confirmed."""

    def __init__(self, home: Home, server: Server, progress: Progress, seconds: float) -> None:
        self.home, self.server, self.progress = home, server, progress
        self.seconds, self.until = seconds, math.inf
        self.remotes = remotes(home)
        self.remote = self.remotes.setdefault(server.url, Remote())
        self.result = Synced()

    def run(self, *, thorough: bool = False, again: bool = False) -> Synced:
        for bank in self.remote.banks.values() if again else ():
            bank.documents, bank.uses = dict.fromkeys(bank.documents, UNSURE), {}
        queue = queued(self.home, self.remote)
        if thorough:  # another machine may have sent, since, what was forgotten here
            queue = replace(queue, sweeps=sorted({*queue.sweeps, *self.remote.banks, *banks(self.home).values()}))
        elif not queue:
            return self.result
        away = False
        try:
            with contextlib.nullcontext() if thorough else patience(self.home):
                self.server.version()  # or a wrong address would pass for a server with no such document
                self.until = time.monotonic() + self.seconds
                self._send(queue)
        except (Away, Refused) as error:
            self.result.trouble, away = str(error), isinstance(error, Away)
        self.result.waiting = len(queued(self.home, self.remote))
        if not (self.result.waiting or self.result.trouble):
            self._finish()
        elif self.remote.trouble != self.result.trouble:
            self.remote.trouble, self.remote.refused = self.result.trouble, not away
            self._save()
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
        rest = queued(self.home, self.remote)  # which also has what was forgotten meanwhile
        for name in rest.sweeps:
            self._sweep(name)
        for name, id in () if rest.retains and self._spent() else rest.deletes:  # what replaces them goes first
            self._delete(name, id)
        unsent = {(bank, each.id) for bank, each in rest.retains}
        for name, id, tags in rest.uses:
            if not self._spent() and (name, id) not in unsent:
                self.server.count_uses(name, id, tags)
                self._bank(name).uses[id] = uses_digest(tags)
                self.result.uses += 1
        self._save()

    def _sweep(self, name: str) -> None:
        """Deletes from a bank what was forgotten.

        Goes by the bank's own listing, so it also finds what another machine sent. It is never cut short.
        """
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
        new = [each.id for each in documents if each.id not in bank.documents]
        bank.documents.update({each.id: UNSURE for each in documents})
        self._save()
        try:
            self.server.retain(name, counted)
        except Refused as error:  # one memory must not hold up the others
            if len(documents) == 1:
                self.result.trouble = str(error)
            for id in new if error.status == HTTPStatus.NOT_FOUND else ():  # a wrong address holds nothing
                del bank.documents[id]
            for each in documents if len(documents) > 1 else ():
                self._retain(name, [each])
            return
        bank.documents.update({each.id: each.digest for each in documents})
        self.result.retained += len(documents)
        self._save()

    def _with_uses(self, name: str, new: Document) -> Document:
        """The document with the uses that the bank has counted, since replacing a document replaces its tags."""
        return replace(new, tags=(*new.tags, *sorted(uses(self.server.tags(name, new.id) or ()))))

    def _delete(self, name: str, id: str) -> None:
        self.server.delete(name, id)
        self._bank(name).documents.pop(id, None)
        self._bank(name).uses.pop(id, None)
        self.result.removed += 1

    def _finish(self) -> None:
        """Records a complete sync, and drops even the names of forgotten projects' banks."""
        with self.home.lock():
            now, current = mark(read_forgotten(self.home)), banks(self.home).values()
            done = {name for name, bank in self.remote.banks.items() if bank.swept == now and not bank.documents}
            if left := self.home.load("bank-left", set[str], set()):
                self.home.save("bank-left", left - done)
            for name in done.difference(current):
                del self.remote.banks[name]
            self.remote.synced, self.remote.trouble = self.home.stamp(), ""
            self.home.save("bank-pause", ("", ""))
            self._save()

    def _bank(self, name: str) -> Bank:
        return self.remote.banks.setdefault(name, Bank())

    def _spent(self) -> bool:
        return self.progress.cancelled or time.monotonic() > self.until

    def _save(self) -> None:
        self.home.save("banks", self.remotes)


def send_waiting(home: Home) -> str:
    """Sends what waits for Hindsight, and returns what the person should be told. Call it without the home's lock."""
    if not home.config().hindsight:
        return ""
    try:
        with turn_to_send(home, 0) as ours:
            return Sending(home, server(home, BRIEF), Progress(), BRIEF).run().note() if ours else ""
    except (LimbicError, OSError) as error:
        return f"Not synced with Hindsight: {error}"


@contextlib.contextmanager
def turn_to_send(home: Home, wait: float) -> Iterator[bool]:
    """Gives True if this process may send now.

    It takes a lock of its own, since the home's is never held while the network is waited for.
    """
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
