"""What a call costs: as expected, at worst, and as billed."""

import re

from msgspec import Struct

from limbic_tui.oracle.backends.base import Request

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


ALIASES = {"haiku": "claude-haiku-5-5", "sonnet": "claude-sonnet-5-6", "opus": "claude-opus-5-6"}
LIST_PRICES = {  # as Claude Code 2.1.358 bills them
    "claude-haiku-5-5": Price(0.1, 0.5, long=5),
    "claude-haiku-4-5": Price(1, 5),
    "claude-sonnet-5-6": Price(2, 10),
    "claude-sonnet-4-6": Price(3, 15),
    "claude-opus-5-6": Price(4, 20),
    "claude-opus-4-6": Price(5, 25),
    "claude-fable-5-2": Price(8, 40),
}
UNKNOWN = Price(15, 75, assumed=True)  # a cap must hold, so a model that is not listed counts as a very dear one


def price_of(model: str, setting: str = "") -> Price:
    """`setting` is the person's own "in/out", for a model that is not listed."""
    listed = LIST_PRICES.get(re.sub(r"-\d{8}$", "", model))
    if listed or not setting:
        return listed or UNKNOWN
    read, _, written = setting.partition("/")
    return Price(float(read), float(written or read))


def tokens_in(request: Request) -> int:
    return round(_size(request) / BYTES_PER_TOKEN)


def _size(request: Request) -> int:
    return len(request.system.encode()) + len(request.message.encode())
