"""What a back end is given and gives back, and how its failures are named."""

from threading import Event
from typing import Any, Protocol

from msgspec import Struct

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.text import excerpt

INPUT_LIMIT = 75_000  # tokens in one call: under every current context window, and under the dearer price tier


class Request(Struct, frozen=True):
    model: str
    system: str
    message: str
    schema: dict[str, Any]
    max_tokens: int


class Reply(Struct, frozen=True):
    """A call that was paid for. `flaw` says why its text cannot be used, where that is known already."""

    text: str
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float | None = None  # where the back end knows it
    flaw: str = ""
    calls: int = 1  # more, where a client asked again by itself


class Usage(Struct, frozen=True):
    """Tokens as the API and `claude -p` both report them."""

    input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int | None = None

    @property
    def tokens_in(self) -> int:
        return sum(filter(None, (self.input_tokens, self.cache_creation_input_tokens, self.cache_read_input_tokens)))


class Failure(LimbicError):
    """A call with no reply.

    `passing`: worth another try, after `wait` seconds. `billed`: it may have been paid for. `made`: it was tried.
    """

    def __init__(
        self,
        message: str,
        hint: str,
        *,
        passing: bool = False,
        wait: float = 0,
        billed: bool = False,
        made: bool = True,
    ) -> None:
        super().__init__(message, hint)
        self.passing = passing
        self.wait = wait
        self.billed = billed
        self.made = made


class Backend(Protocol):
    """`call` sends one request to the model, and raises Failure. It runs in a thread, and gives up on `stop`."""

    name: str
    margin: float  # the most that a call can cost, in single requests

    def call(self, request: Request, stop: Event) -> Reply: ...


LATER = "Run it again later: it goes on where it stopped."
CUT_OFF = "the answer was cut off"
DECLINED = "the model declined to answer"
TOO_LONG = "the request was too long for the model"


def too_long(status: int | None, said: str) -> bool:
    """A smaller batch may fit, so this is a flaw of one call and does not end the run."""
    return status == 413 or any(sign in said.lower() for sign in ("is too long", "context size", "context length"))


def timed_out(seconds: float) -> Failure:
    return Failure(
        f"The model gave no answer in {seconds:g} seconds.",
        f"{LATER} For a slow model, raise `limbic config timeout`.",
        billed=True,
    )


def refused(status: int, said: str, model: str, login_hint: str, wait: float = 0) -> Failure:
    """The failure that an HTTP status stands for. `said` is the server's own message."""
    detail = f"({status}: {excerpt(said, 160)})"
    if status == 402 or any(sign in said.lower() for sign in ("credit balance", "spend limit", "usage limit")):
        return Failure(f"The account has no credit left {detail}.", "Add credit or raise its limit, then run it again.")
    if status in (401, 403):
        return Failure(f"The model service refused the key or login {detail}.", login_hint)
    if status == 404:
        return Failure(
            f"The model service does not know the model {model} {detail}.",
            "Name another with --model or `limbic config model`, and check ANTHROPIC_BASE_URL if it is set.",
        )
    if status == 429:
        return Failure(f"The model service's rate limit was reached {detail}.", LATER, passing=True, wait=wait)
    if status >= 500 or status in (408, 409):
        state = "is overloaded" if status in (503, 529) else "failed"
        return Failure(f"The model service {state} {detail}.", LATER, passing=True, wait=wait)
    return Failure(f"The model service refused the request {detail}.", "Check `limbic config model`.")
