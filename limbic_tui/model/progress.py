"""How long work tells a front end where it is, and learns that it should stop."""

from collections.abc import Callable
from threading import Event


class Progress:
    """A verb calls `report` as it goes. Once `cancelled` is true it keeps what is finished and returns."""

    def __init__(self, show: Callable[[str, int, int], None] | None = None) -> None:
        self._show = show
        self._stop = Event()

    def report(self, stage: str, done: int, total: int) -> None:
        if self._show:
            self._show(stage, done, total)

    def cancel(self) -> None:
        self._stop.set()

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()
