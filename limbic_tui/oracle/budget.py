"""The hard caps of one run. The worst case of a call is set aside before the call is made."""

from collections.abc import Callable

from limbic_tui.model.request import Request
from limbic_tui.oracle.backends.base import Failure, Reply
from limbic_tui.oracle.backends.prices import Price, tokens_in
from limbic_tui.oracle.report import Spend, dollars


class Budget:
    """`record` is told of each call as it ends, so that a run that is killed is still on the books."""

    def __init__(
        self, max_calls: int, max_cost: float, price: Price, margin: float, record: Callable[[Spend], None]
    ) -> None:
        self.max_calls = max_calls
        self.max_cost = max_cost
        self.price = price
        self.spent = Spend()
        self._margin = margin
        self._record = record
        self._held: list[float] = []

    def obstacle(self, request: Request) -> str:
        """The cap that this call could break, if any."""
        if self.spent.calls + len(self._held) >= self.max_calls:
            return "max-calls"
        worst = self.spent.cost + sum(self._held) + self._worst(request)
        return "max-cost" if worst > self.max_cost else ""

    def too_small(self, model: str) -> Failure | None:
        """The failure of a run that the cap on cost stopped before any call. A cap of nothing asks for none."""
        if self.spent.calls or not self.max_cost:
            return None
        message = f"No call was made: even the smallest to {model} could cost more than {dollars(self.max_cost)}."
        if not self.price.assumed:
            return Failure(message, "Raise --max-cost, or name a smaller model with --model.")
        assumed = f"{self.price.read:g}/{self.price.written:g}"
        hint = f"Its price is not known, so {assumed} dollars a million tokens in/out is assumed."
        return Failure(message, f"{hint} Give the real one with `limbic config price`, or raise --max-cost.")

    def calls_left(self, request: Request, tokens_out: int) -> int:
        """About how many more calls like this one the caps allow."""
        calls = self.max_calls - self.spent.calls
        usual = self.expected(request, tokens_out).cost
        spare = self.max_cost - self.spent.cost - self._worst(request)
        return max(1, int(min(calls, 1 + spare / usual)) if usual else calls)

    def expected(self, request: Request, tokens_out: int) -> Spend:
        return Spend(1, tokens_in(request), tokens_out, self.price.of(tokens_in(request), tokens_out))

    def reserve(self, request: Request) -> None:
        self._held.append(self._worst(request))

    def settle(self, request: Request, outcome: Reply | Failure | None) -> None:
        """A call that may have been billed without a reply, having timed out or been abandoned, counts at its worst."""
        worst = self._worst(request)
        self._held.remove(worst)
        if isinstance(outcome, Reply):
            cost = self.price.of(outcome.tokens_in, outcome.tokens_out) if outcome.cost is None else outcome.cost
            spend = Spend(outcome.calls, outcome.tokens_in, outcome.tokens_out, cost)
        elif outcome is None or outcome.billed:
            spend = Spend(1, cost=worst)
        else:
            spend = Spend(int(outcome.made))
        self.spent += spend
        if spend.calls:
            self._record(spend)

    def _worst(self, request: Request) -> float:
        return self._margin * self.price.at_worst(request)
