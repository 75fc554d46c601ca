"""Runs slow calls off the thread that paints."""

import asyncio
import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")
# Seconds. A key passes through dozens of waits on its way to the screen, and a busy thread delays each by this much.
SWITCH_INTERVAL = 0.0002
# A full collection walks the whole ledger with every thread stopped, and records hold no cycles for it to find.
COLLECT_AFTER = (10_000, 3, 1000)


def favour_keys() -> None:
    """Keep the screen quick while a thread reads."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.set_threshold(*COLLECT_AFTER)
    gc.enable()


async def in_thread(call: Callable[[], T]) -> T:
    """Run a call that only reads, in a thread. Unlike `asyncio.to_thread`, it does not hold up quitting."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
