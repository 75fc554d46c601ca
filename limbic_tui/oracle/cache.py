"""Keeps a model's answers and what they cost, under `oracle/` in limbic's folder. No request is kept."""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.oracle.report import Spend
from limbic_tui.store.documents import Damaged, read_document, set_aside, write_document
from limbic_tui.store.files import cannot_write, make_private
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from filelock import FileLock

T = TypeVar("T")
FIRST_BACKEND = "sdk"  # `auto` then falls back on `claude` where there is no key
POLL = 0.2  # seconds between looks at whether a waiting run was cancelled
MAX_WAIT = 3600  # seconds; longer than a full run, and it keeps cron from piling runs up behind a suspended one


class Kept(Struct, frozen=True, array_like=True):
    answer: Any  # None where the model declined
    events: tuple[str, ...] = ()


class AnswerFolder:
    """It has locks of its own, so that no call ever waits for the ledger or makes the ledger wait."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._folder = home.path / "oracle"

    def load(self, question: str) -> dict[str, Kept]:
        return self._read(self._answers(question), dict[str, Kept]) or {}

    def add(self, question: str, answers: Mapping[str, Kept]) -> None:
        with self._lock("writing"):
            write_document(self._answers(question), self.load(question) | dict(answers))

    def forget(self, events: Collection[str], untraced: bool) -> None:
        doomed = set(events)

        def goes(kept: Kept) -> bool:
            return not doomed.isdisjoint(kept.events) if kept.events else untraced

        for path in sorted(self._folder.glob("answers/*.json")):
            with self._lock("writing"):
                before = self.load(path.stem)
                after = {key: kept for key, kept in before.items() if not goes(kept)}
                if len(after) < len(before):
                    write_document(path, after)

    @contextmanager
    def turn(self, question: str, progress: Progress) -> Iterator[None]:
        """Waits until no other run is asking this question, or until this run is cancelled."""
        lock = self._lock(f"asking-{question}")
        deadline = time.monotonic() + MAX_WAIT
        while not (progress.cancelled or lock.is_locked):
            if time.monotonic() > deadline:
                raise LimbicError("Another limbic has been asking a model for an hour.", "Stop it, and try again.")
            try:
                lock.acquire(timeout=POLL)
            except TimeoutError:
                progress.report("Waiting for another limbic that is asking the same", 0, 1)
        try:
            yield
        finally:
            lock.release()

    def spend(self) -> dict[str, Spend]:
        return self._read(self._folder / "spend.json", dict[str, Spend]) or {}

    def record(self, spend: Spend) -> None:
        month = self._home.stamp()[:7]
        with self._lock("writing"):
            months = self.spend()
            write_document(self._folder / "spend.json", months | {month: months.get(month, Spend()) + spend})

    def last_used(self) -> str:
        """The back end that last answered, or "". A home from before this was kept can only have used Anthropic's."""
        name = self._read(self._folder / "backend.json", str)
        return name or (FIRST_BACKEND if any(month.tokens_in for month in self.spend().values()) else "")

    def record_use(self, backend: str) -> None:
        with self._lock("writing"):
            write_document(self._folder / "backend.json", backend)

    def _answers(self, question: str) -> Path:
        return self._folder / "answers" / f"{question}.json"

    def _lock(self, name: str) -> "FileLock":
        from filelock import FileLock  # slow to import, and reading needs no lock

        try:
            make_private(self._folder)
        except OSError as error:
            raise cannot_write(self._folder, error) from error
        return FileLock(self._folder / f"{name}.lock", mode=0o600)

    def _read(self, path: Path, kind: type[T]) -> T | None:
        try:
            return read_document(path, kind)
        except Damaged:
            set_aside(path, self._home.path)
            return None
