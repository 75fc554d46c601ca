"""Makes a run's calls a few at a time, within its budget. Only the waiting is done in threads."""

import contextlib
import queue
from collections.abc import Generator
from threading import Event, Thread

from limbic_tui.model.progress import Progress
from limbic_tui.oracle.backends.base import Backend, Failure, Reply
from limbic_tui.oracle.batches import Backlog, Call
from limbic_tui.oracle.budget import Budget

PAUSES = (1.0, 4.0)  # seconds before each further try of a call that failed in passing
MAX_PAUSE = 60.0  # a service that asks for a longer wait is left until the next run
TICK = 0.1  # seconds between looks at whether the run was cancelled
GRACE = 2.0  # seconds for an abandoned call to end its child


class Calls:
    """`stopped` names the cap, cancellation or error after which no new call was made."""

    def __init__(self, backend: Backend, budget: Budget, progress: Progress, at_once: int) -> None:
        self.at_once = at_once
        self.backend = backend
        self.budget = budget
        self.progress = progress
        self.stopped = ""
        self.failure: Failure | None = None

    def fail(self, failure: Failure) -> None:
        self.stopped, self.failure = "error", self.failure or failure

    def admit(self, work: Backlog, idle: bool) -> Call | None:
        """The next call, if the caps allow it. When money is short and none is held, a smaller one may still fit."""
        while not self.failure and (call := work.take()):
            obstacle = self.budget.obstacle(call.request)
            if not obstacle:
                return call
            if idle and obstacle == "max-cost" and len(call.items) > 1:
                work.halve(call)
                continue
            work.put_back(call)
            self.stopped = obstacle if idle else self.stopped
            break
        return None

    def make(self, work: Backlog) -> Generator[tuple[Call, Reply], None, None]:
        """Each call with its reply, as they end. The caller may add to the work meanwhile."""
        ended: queue.SimpleQueue[tuple[Call, Reply | Exception]] = queue.SimpleQueue()
        flying: dict[Call, Thread] = {}
        stop = Event()
        try:
            while not (self.progress.cancelled and ended.empty()):
                while self._has_room(len(flying)) and (call := self.admit(work, idle=not flying)):
                    self.budget.reserve(call.request)
                    flying[call] = Thread(target=self._call, args=(call, stop, ended), daemon=True)
                    flying[call].start()
                if not flying:
                    return
                with contextlib.suppress(queue.Empty):
                    call, outcome = ended.get(timeout=TICK)
                    del flying[call]
                    if reply := self._settle(call, outcome, work):
                        yield call, reply
            self.stopped = "cancelled"
        finally:
            stop.set()
            for call, thread in flying.items():
                thread.join(GRACE / self.at_once)
                self.budget.settle(call.request, None)

    def _has_room(self, flying: int) -> bool:
        return flying < self.at_once and not self.progress.cancelled

    def _call(self, call: Call, stop: Event, ended: queue.SimpleQueue[tuple[Call, Reply | Exception]]) -> None:
        if stop.wait(call.pause):
            return
        try:
            ended.put((call, self.backend.call(call.request, stop)))
        except Exception as error:  # raised again in the run's own thread
            ended.put((call, error))

    def _settle(self, call: Call, outcome: Reply | Exception, work: Backlog) -> Reply | None:
        if isinstance(outcome, Reply):
            self.budget.settle(call.request, outcome)
            return outcome
        if not isinstance(outcome, Failure):
            raise outcome
        self.budget.settle(call.request, outcome)
        again = outcome.passing and call.tries < len(PAUSES) and outcome.wait <= MAX_PAUSE
        if again and not self.budget.obstacle(call.request):
            work.put_back(Call(call.items, call.request, call.tries + 1, outcome.wait or PAUSES[call.tries]))
        else:
            self.fail(outcome)
        return None
