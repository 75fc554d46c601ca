"""limbic's folder, its one lock, and the environment that it runs in."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from limbic_tui.model import clock
from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.config import read_config
from limbic_tui.store.documents import FORMAT, Damaged, document_version, read_document, set_aside, write_document
from limbic_tui.store.files import cannot_write, make_private
from limbic_tui.store.ledger import Ledger
from limbic_tui.store.rules import RuleFolder

T = TypeVar("T")
FIRST_FORMAT = 1
LOCK_WAIT = 120  # seconds; a holder only writes files, so a longer wait means that it is stuck
_SWEPT = {"ledger": 0, "rules": 0, "state": 0, "hook": 60, "oracle": 60, "cache": 60}  # least age, in seconds


class Home:
    """limbic's folder. Nothing is created until something is written, and a newer limbic's is refused untouched."""

    def __init__(self, env: Mapping[str, str] | None = None, now: Callable[[], datetime] = clock.now) -> None:
        self.env = dict(os.environ if env is None else env)
        self.now = now
        user = Path(self.env.get("USERPROFILE" if os.name == "nt" else "HOME") or Path.home())
        self.path = Path(self.env.get("LIMBIC_HOME") or user / ".limbic").expanduser().absolute()
        self.config_file = self.path / "config.toml"
        self.cache = self.path / "cache"  # whatever is in it can be made again, and goes when anything is forgotten
        self.ledger = Ledger(self.path / "ledger", self.lock)
        self.rules = RuleFolder(self.path / "rules")
        self.load("home", str, "")

    def stamp(self) -> str:
        return clock.stamp(self.now())

    def config(self) -> Config:
        return read_config(self.config_file)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Held around every read-and-write. It may be taken again by its holder. Hooks never wait for it."""
        from filelock import FileLock  # slow to import, and reading needs no lock

        lock = FileLock(self.path / "lock", timeout=LOCK_WAIT, mode=0o600, is_singleton=True)
        try:
            make_private(self.path)
            lock.acquire()
        except TimeoutError as error:
            raise LimbicError(
                f"Another limbic has been writing to {self.path} for {LOCK_WAIT} seconds.", "Stop it, and try again."
            ) from error
        except OSError as error:
            raise cannot_write(self.path, error) from error
        try:
            if not self._state("home").exists():
                self.path.chmod(0o700)  # the folder may have been made by something else
                write_document(self._state("home"), self.stamp(), self.format())
            yield
        finally:
            lock.release()

    def load(self, name: str, kind: type[T], default: T, *, vital: bool = False) -> T:
        """The document `state/<name>.json`. A damaged one is set aside, unless going on without it would do harm."""
        try:
            value = read_document(self._state(name), kind)
        except Damaged as error:
            if vital:
                raise LimbicError(f"{self._state(name)} is damaged: {error}.", "Restore it, or delete it.") from error
            set_aside(self._state(name), self.path)
            value = None
        return default if value is None else value

    def save(self, name: str, value: object) -> None:
        with self.lock():
            write_document(self._state(name), value)

    def format(self) -> int:
        """The format that the home was last brought up to. One that has never been written to is of today's."""
        version = document_version(self._state("home"))
        if version is None:  # the mark was deleted, or set aside as damaged, if there is other state
            return FIRST_FORMAT if any(self._state("home").parent.glob("*.json")) else FORMAT
        return version

    def mark_migrated(self) -> None:
        self.save("home", self.load("home", str, self.stamp()))

    def sweep(self) -> None:
        """Remove the half-written files that a kill left. Where writers take no lock, a young one may be in use."""
        with self.lock():
            for folder, least_age in _SWEPT.items():
                for path in (self.path / folder).rglob(".*.tmp"):
                    with suppress(FileNotFoundError):
                        if not least_age or time.time() - path.stat().st_mtime > least_age:
                            path.unlink()

    def clear_cache(self) -> None:
        for path in self.cache.glob("[!.]*"):  # a file that is being written begins with a dot
            with suppress(OSError):
                path.unlink()

    def damaged(self) -> list[str]:
        """The files that were set aside because they could not be read."""
        return sorted(str(path) for path in (self.path / "damaged").glob("*"))

    def _state(self, name: str) -> Path:
        return self.path / "state" / f"{name}.json"
