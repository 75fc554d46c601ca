"""Work that changes the home: decisions, written in the order of their keys, and one long job at a time."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from textual.content import Content

from limbic_tui.console.drawing.content import MUTED, keys, text
from limbic_tui.console.drawing.plots import bar
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress

T = TypeVar("T")
PAINT = 2 / 60  # seconds that a decision leaves for its key to be painted, which writing would slow down
PROGRESS_BAR = 10  # cells
REDRAW = 0.1  # seconds between looks at a job's progress, however often it reports


class Stage(NamedTuple):
    name: str
    done: int = 0
    total: int = 0


class Work:
    def __init__(self, show: Callable[[Content], None]) -> None:
        self._show = show
        self._writes = ThreadPoolExecutor(1)
        self._jobs = ThreadPoolExecutor(1)
        self._last_write: Future[Any] | None = None
        self._stage = Stage("")
        self.progress: Progress | None = None  # of the job that is running

    async def write(self, call: Callable[[], T]) -> T:
        due = time.monotonic() + PAINT

        def after_painting() -> T:
            time.sleep(max(due - time.monotonic(), 0))
            return call()

        self._last_write = written = self._writes.submit(after_painting)
        return await asyncio.shield(asyncio.wrap_future(written))  # so that quitting right after a key still writes

    @property
    def busy(self) -> bool:
        return bool(self.progress or (self._last_write and not self._last_write.done()))

    def require_idle(self) -> None:
        if self.progress:
            raise LimbicError(f"Still at work: {self._stage.name.lower()}.", "Wait for it, or cancel it with esc.")

    async def job(self, stage: str, call: Callable[[Progress], T], extra: Callable[[], str] = str) -> T:
        """Run a long job and show its progress. `extra` gives words to add, such as the model calls so far."""
        self.require_idle()
        self._stage = Stage(stage)
        progress = self.progress = Progress(self._report)
        running = asyncio.wrap_future(self._jobs.submit(call, progress))
        try:
            while not running.done():
                self._show(self._line(progress, extra()))
                await asyncio.wait([running], timeout=REDRAW)
            return running.result()
        except asyncio.CancelledError:
            progress.cancel()
            raise
        finally:
            self.progress = None
            self._show(Content())

    def finish(self) -> None:
        """Waits until every decision is on disk, and a cancelled job has kept what it had finished."""
        if self.progress:
            self.progress.cancel()
        self._writes.shutdown()
        self._jobs.shutdown()

    def _report(self, stage: str, done: int, total: int) -> None:
        self._stage = Stage(stage, done, total)

    def _line(self, progress: Progress, extra: str) -> Content:
        stage, done, total = self._stage
        counted = text(" ", bar(done / total, PROGRESS_BAR), f" {done:,}/{total:,}") if total > 1 else text("…")
        end = text(("stopping…", MUTED)) if progress.cancelled else keys([("esc", "cancels")])
        return text(stage, counted, f"  {extra}" if extra else "", "  ", end)
