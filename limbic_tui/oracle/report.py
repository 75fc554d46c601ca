"""What a run asked of a model, and what it cost."""

from msgspec import Struct

from limbic_tui.model.text import count


class Spend(Struct, frozen=True):
    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float = 0.0  # dollars

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(
            self.calls + other.calls,
            self.tokens_in + other.tokens_in,
            self.tokens_out + other.tokens_out,
            round(self.cost + other.cost, 9),
        )


class Report(Struct, frozen=True, kw_only=True):
    """In a dry run the calls, tokens and cost are those expected. `left` counts the items that have no answer."""

    backend: str
    model: str
    vendor: str = ""
    on_subscription: bool = False
    dry_run: bool = False
    calls: int = 0
    cache_hits: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float = 0.0
    price_assumed: bool = False
    answered: int = 0
    unusable: int = 0  # of those left: the model's answer was wrong or missing
    left: int = 0
    stopped: str = ""  # "max-calls", "max-cost", "cancelled" or "error"
    error: str = ""
    hint: str = ""

    def summary(self) -> str:
        about = "about " if self.dry_run else ""
        parts = [
            f"{count(self.calls, 'call')} to {self.model}",
            count(self.cache_hits, "cache hit"),
            f"{about}{self.tokens_in:,} tokens in and {self.tokens_out:,} out",
            about + dollars(self.cost) + (" at an assumed price" if self.price_assumed and self.cost else ""),
        ]
        said = ("Would make " if self.dry_run else "Made ") + ", ".join(parts) + "." + self._rest()
        if self.dry_run and self.vendor:
            paid = "use your subscription's quota, not money" if self.on_subscription else "are paid for by the token"
            return f"{said} Requests go to {self.vendor} ({self.model}), and {paid}."
        return said

    def _rest(self) -> str:
        if not self.left:
            return ""
        causes = {"cancelled": "cancelled", "error": "stopped by an error", "": ""}
        cause = causes.get(self.stopped, f"stopped at --{self.stopped}")
        unusable = f"{self.unusable:,} with no usable answer" if self.unusable else ""
        # A run that stopped never reached its later questions, so it cannot count them.
        left = "The rest is" if self.stopped else count(self.left, "item")
        return f" {left} left for the next run ({', '.join(filter(None, (cause, unusable)))})."


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${max(amount, 0.0001):.4f}"
