"""Runs slow calls off the thread that paints."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import TypeVar

from limbic_tui.model.threads import started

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
    return await asyncio.wrap_future(started(call))
