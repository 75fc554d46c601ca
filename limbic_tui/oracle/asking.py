"""The oracle: answers a question about many items, from the cache where it can and from a model where it must."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, nullcontext, suppress

import msgspec

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.request import Request
from limbic_tui.oracle.backends.base import DECLINED, DROPPED, TOO_LONG, Backend, Failure
from limbic_tui.oracle.backends.prices import BYTES_PER_TOKEN, tokens_in
from limbic_tui.oracle.batches import Backlog, Call, planned
from limbic_tui.oracle.budget import Budget
from limbic_tui.oracle.cache import AnswerFolder, Kept
from limbic_tui.oracle.calls import Calls
from limbic_tui.oracle.question import A, Item, Question
from limbic_tui.oracle.report import Report
from limbic_tui.oracle.wire import answers_in, request_for

PATIENCE = 3  # calls in a row with nothing usable, after which more would only waste money
Shared = Mapping[str, object]


class Oracle:
    """One run: all that is asked of it shares its caps and its report. Never ask while holding the ledger's lock."""

    def __init__(
        self,
        backend: Backend,
        model: str,
        cache: AnswerFolder,
        budget: Budget,
        progress: Progress,
        dry_run: bool,
        input_limit: int,
        at_once: int,
    ) -> None:
        self.model = model
        self.input_limit = input_limit  # most tokens to send in one call
        self.dry_run = dry_run
        self.progress = progress
        self.unsent: list[Request] = []  # what a dry run would have sent
        self._cache = cache
        self._calls = Calls(backend, budget, progress, at_once)
        self._hits = self._answered = self._unusable = self._left = self._fruitless = 0

    def ask(
        self,
        question: Question[A],
        items: Sequence[Item],
        shared: Shared | None = None,
        valid: Callable[[Item, A], bool] = lambda item, answer: True,
    ) -> dict[str, A]:
        """Answers by item id. `shared` is context for all items, and `valid` may refuse what the type lets through.

        An item is missing from the result after a cap, a failure, an unusable answer, a cancellation or in a dry run.
        None of these raises: keep what came, then see `report` or call `check`.
        """
        items = list({item.id: item for item in items}.values())
        answers = self.known(question, items, shared)
        fresh: dict[str, A] = {}
        if len(answers) < len(items):
            with nullcontext() if self.dry_run else self._cache.turn(question.name, self.progress):
                kept = self._cache.load(question.name)  # another run may have paid for them meanwhile
                answers = self._among(kept, question, items, shared)
                missing = [item for item in items if item.id not in answers]
                fresh = self._fetch(question, missing, shared or {}, valid, kept)
        self._hits += len(answers)
        return answers | fresh

    def known(self, question: Question[A], items: Sequence[Item], shared: Shared | None = None) -> dict[str, A]:
        """The cached answers alone. It costs nothing and is not counted."""
        return self._among(self._cache.load(question.name) if items else {}, question, items, shared)

    def _among(
        self, kept: Mapping[str, Kept], question: Question[A], items: Sequence[Item], shared: Shared | None
    ) -> dict[str, A]:
        answers = {}
        for id, key in self._keys(question, items if kept else (), shared).items():
            with suppress(KeyError, msgspec.ValidationError):
                answers[id] = msgspec.convert(kept[key].answer, question.answer)
        return answers

    def fits(self, question: Question[A], item: Item) -> bool:
        """Whether a call for this one item is short enough for the model, and cheap enough for the cost cap."""
        request = request_for(question, [item], {}, self.model)
        return tokens_in(request) <= self.input_limit and self._calls.budget.obstacle(request) != "max-cost"

    def count_hits(self, number: int) -> None:
        """For a caller that had answers already, and so did not ask."""
        self._hits += number

    def report(self) -> Report:
        calls, failure = self._calls, self._failure()
        return Report(
            backend=calls.backend.name,
            model=self.model,
            vendor=calls.backend.account.vendor,
            on_subscription=calls.backend.account.on_subscription,
            dry_run=self.dry_run,
            **msgspec.structs.asdict(calls.budget.spent),
            cache_hits=self._hits,
            price_assumed=calls.budget.price.assumed,
            answered=self._answered,
            unusable=self._unusable,
            left=self._left,
            stopped=calls.stopped,
            error=failure.message if failure else "",
            hint=failure.hint if failure else "",
        )

    def check(self) -> None:
        """Raises the cause, if the model could not be reached."""
        if failure := self._failure():
            raise LimbicError(failure.message, failure.hint)

    def _failure(self) -> Failure | None:
        calls = self._calls
        starved = calls.stopped == "max-cost" and not self.dry_run
        return calls.failure or (calls.budget.too_small(self.model) if starved else None)

    def _keys(self, question: Question[A], items: Sequence[Item], shared: Shared | None) -> dict[str, str]:
        common = _digest([question.version, self.model, None if question.by_id else dict(shared or {})])
        return {item.id: _digest([common, item.id, None if question.by_id else dict(item.data)]) for item in items}

    def _fetch(
        self,
        question: Question[A],
        items: Sequence[Item],
        shared: Shared,
        valid: Callable[[Item, A], bool],
        kept: Mapping[str, Kept],
    ) -> dict[str, A]:
        def write(batch: Sequence[Item]) -> Request:
            return request_for(question, batch, shared, self.model)

        sample = items[: question.batch]
        room = self._calls.budget.calls_left(write(sample), question.tokens * len(sample))
        keys = self._keys(question, items, shared)
        declined = {id for id, key in keys.items() if key in kept and kept[key].answer is None}
        wanted = [item for item in items if item.id not in declined]
        weight = (self.input_limit - tokens_in(write([]))) * BYTES_PER_TOKEN
        work = Backlog(planned(wanted, question.batch, room, weight), write)
        if self.dry_run:
            self._rehearse(question, work)
            return {}
        answers: dict[str, A] = {}
        barred: list[Item] = []
        self.progress.report(question.stage, 0, len(items))
        with closing(self._calls.make(work)) as replies:
            for call, reply in replies:
                if reply.flaw in (TOO_LONG, DROPPED):
                    self._too_long(work, call, reply.flaw)
                    continue
                if reply.flaw == DECLINED:
                    self._declined(work, call, barred)
                    continue
                read = {} if reply.flaw else answers_in(reply.text, question, len(call.items))
                good = [(call.items[i], answer) for i, answer in read.items() if valid(call.items[i], answer)]
                if good:
                    self._keep(question, {keys[i.id]: Kept(msgspec.to_builtins(a), i.events) for i, a in good})
                else:
                    self._got_nothing(reply.flaw or "the answer was not in the form that was asked for")
                answers |= {item.id: answer for item, answer in good}
                work.retry(call, answers)
                self.progress.report(question.stage, len(answers), len(items))
        if barred and answers:  # a model that declines everything has said nothing about these items
            self._cache.add(question.name, {keys[item.id]: Kept(None, item.events) for item in barred})
        self._unusable += len(work.missed - answers.keys())
        self._left += len(items) - len(answers)
        return answers

    def _too_long(self, work: Backlog, call: Call, flaw: str) -> None:
        """A single item is not sent again, since it would be no shorter."""
        if len(call.items) > 1:
            return work.shrink(call)
        work.missed.add(call.items[0].id)
        self._got_nothing(flaw, "Set `limbic config input_limit` to half of the model's context, or less.")

    def _declined(self, work: Backlog, call: Call, barred: list[Item]) -> None:
        """One item can make a model decline a whole batch. It is found by halving, and not sent to that model again."""
        if len(call.items) > 1:
            return work.halve(call)
        barred += call.items
        work.missed.add(call.items[0].id)
        self._got_nothing(DECLINED)

    def _keep(self, question: Question[A], good: Mapping[str, Kept]) -> None:
        self._answered += len(good)
        self._fruitless = 0
        self._cache.add(question.name, good)

    def _got_nothing(self, cause: str, remedy: str = "Try again, or name another with --model.") -> None:
        self._fruitless += 1
        if self._fruitless >= PATIENCE:
            message = f"{self.model} gave nothing usable in {PATIENCE} calls in a row: {cause}."
            self._calls.fail(Failure(message, f"Nothing of it was kept. {remedy}"))

    def _rehearse(self, question: Question[A], work: Backlog) -> None:
        budget = self._calls.budget
        while call := self._calls.admit(work, idle=True):
            budget.spent += budget.expected(call.request, question.tokens * len(call.items))
            self.unsent.append(call.request)
        self._left += work.size


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=msgspec.to_builtins).encode()).hexdigest()[:24]
