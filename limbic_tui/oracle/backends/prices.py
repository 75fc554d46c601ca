"""What a call costs: as expected, at worst, and as billed."""

import re

from msgspec import Struct

from limbic_tui.model.request import Request

MILLION = 1_000_000
BYTES_PER_TOKEN = 3.2  # JSON with English prose; Chinese and Japanese come close, at three bytes a character
OVERHEAD_TOKENS = 2000  # what the service or the client adds to a request, the schema included
LONG_TOKENS = 100_000  # some models charge more for a request past this size


class Price(Struct, frozen=True):
    """Dollars for a million tokens."""

    read: float
    written: float
    long: float = 1  # how many times more a long request costs
    assumed: bool = False

    def of(self, tokens_in: float, tokens_out: float) -> float:
        factor = self.long if tokens_in > LONG_TOKENS else 1
        return factor * (tokens_in * self.read + tokens_out * self.written) / MILLION

    def at_worst(self, request: Request) -> float:
        """No token is shorter than a byte, and no answer is longer than `max_tokens`."""
        return self.of(_size(request) + OVERHEAD_TOKENS, request.max_tokens)


LIST_PRICES = {  # as Claude Code 2.1.358 bills them
    "claude-haiku-5-5": Price(0.1, 0.5, long=5),
    "claude-haiku-4-5": Price(1, 5),
    "claude-sonnet-5-6": Price(2, 10),
    "claude-sonnet-4-6": Price(3, 15),
    "claude-opus-5-6": Price(4, 20),
    "claude-opus-4-6": Price(5, 25),
    "claude-fable-5-2": Price(8, 40),
    "gpt-6-luna": Price(0.1, 0.5),  # these two as opencode 1.19.5 lists them
    "gemini-3.5-flash-lite": Price(0.3, 2.5),
}
# A cap must hold, so a model that is not listed counts as the dearest of its family, or else as a very dear one.
FAMILY_PRICES = {
    "haiku|luna|flash|nano|mini": Price(1, 5, assumed=True),
    "sonnet|sol|terra": Price(3, 15, assumed=True),
    "opus-(4-[5-9]|[5-9])": Price(5, 25, assumed=True),
}
UNKNOWN = Price(15, 75, assumed=True)


def price_of(model: str, setting: str = "", stands_for: str = "") -> Price:
    """`setting` is the person's own "in/out", for a model that is not listed. A cloud's id holds the model's name."""
    if listed := _found(LIST_PRICES, model):
        return listed
    if setting:
        read, _, written = setting.partition("/")
        return Price(float(read), float(written or read))
    return _found(FAMILY_PRICES, model) or _found(FAMILY_PRICES, stands_for) or UNKNOWN


def _found(prices: dict[str, Price], model: str) -> Price | None:
    return next((price for name, price in prices.items() if re.search(rf"\b({name})\b", model.lower())), None)


def tokens_in(request: Request) -> int:
    return round(_size(request) / BYTES_PER_TOKEN)


def _size(request: Request) -> int:
    return len(request.system.encode()) + len(request.message.encode())
