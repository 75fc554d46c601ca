"""Maps a function over items in other processes, in order.

`multiprocessing` would fork a program that has threads, or run the caller's script again in each worker, and its
workers outlive a parent that is killed. These start fresh, and end when their input closes.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

MAX_WORKERS = 3  # each holds some 90 MB, and a replay is to stay under 500 MB
MAX_WAITING = 48  # results that may wait behind a slow item before the workers pause
# A transcript is many objects that live until it is done, and none is garbage. Python's 700 scans them over and over.
COLLECT_AFTER = 200_000
_START = "import sys; sys.path[:] = sys.argv[1:]; from limbic_tui.replay.stages.workers import serve; serve()"

Worker = subprocess.Popen[bytes]


def count() -> int:
    """How many workers this machine has use for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_WORKERS) if cores > 1 and sys.executable else 0


def mapped(function: Callable[[T], R], items: Iterable[T], workers: int) -> Generator[R | None, None, None]:
    """The result for each item, or None if its worker failed. Closing the generator ends all workers."""
    started: list[Worker | None] = []
    idle: SimpleQueue[tuple[Worker | None, bytes]] = SimpleQueue()
    threads = ThreadPoolExecutor(workers)
    try:
        for _ in range(workers):
            started.append(_start())
            idle.put((started[-1], pickle.dumps(function)))
        waiting: deque[Future[R | None]] = deque()
        for item in items:
            waiting.append(threads.submit(_ask, idle, item))
            if len(waiting) >= MAX_WAITING:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in filter(None, started):
            worker.kill()
        threads.shutdown()
        for worker in filter(None, started):
            with contextlib.suppress(OSError), worker:  # closes its pipes and reaps it
                pass


def _start() -> Worker | None:
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError:
        return None


def _ask(idle: "SimpleQueue[tuple[Worker | None, bytes]]", item: object) -> R | None:
    """Has an idle worker do one item. There are as many threads as workers, so one is always idle."""
    worker, unsent_function = idle.get()
    try:
        if worker and worker.stdin and worker.stdout:
            worker.stdin.write(unsent_function + pickle.dumps(item))
            worker.stdin.flush()
            result: R | None = pickle.load(worker.stdout)
            return result
    except (OSError, EOFError, pickle.UnpicklingError):
        worker = None
    finally:
        idle.put((worker, b""))
    return None


def serve() -> None:
    """A worker's main loop: takes the function from its input, then answers each item that follows."""
    gc.disable()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    messages: SimpleQueue[object] = SimpleQueue()
    threading.Thread(target=_listen, args=(messages,), daemon=True).start()
    function = messages.get()
    gc.freeze()
    gc.set_threshold(COLLECT_AFTER)
    gc.enable()
    while callable(function):
        try:
            answer = pickle.dumps(function(messages.get()))
        except Exception:  # the caller does this item itself, and so meets the error where it can be reported
            answer = pickle.dumps(None)
        answers.write(answer)
        answers.flush()


def _listen(messages: "SimpleQueue[object]") -> None:
    """Queues the worker's input, and ends the worker when that closes, as it does however the parent ends."""
    try:
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
