"""What a back end is given and gives back, and how its failures are named."""

from threading import Event
from typing import Protocol

from msgspec import Struct

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.request import Account, Request
from limbic_tui.model.text import excerpt


class Reply(Struct, frozen=True):
    """A call that was paid for. `flaw` says why its text cannot be used, where that is known already."""

    text: str
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float | None = None  # where the back end knows it
    flaw: str = ""
    calls: int = 1  # more, where a client asked again by itself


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
    account: Account
    margin: float  # the most that a call can cost, in single requests

    def call(self, request: Request, stop: Event) -> Reply: ...


LATER = "Run it again later: it goes on where it stopped."
CUT_OFF = "the answer was cut off"
DECLINED = "the model declined to answer"
TOO_LONG = "the request was too long for the model"
DROPPED = (
    "the server read only part of the request, so its context is too small (for ollama, raise OLLAMA_CONTEXT_LENGTH)"
)
_ANSWERED = (None, "end_turn", "stop_sequence", "tool_use")
_FLAWS = {"max_tokens": CUT_OFF, "model_context_window_exceeded": CUT_OFF, "refusal": DECLINED}
_SMALL_CONTEXTS = (1024, 2048, 4096, 8192, 16_384, 32_768)  # tokens; the sizes that local servers cut a request to
_CONTEXT_SLACK = 1  # tokens that a server may keep free, or add, when it cuts
_NEVER_CUT = ("Anthropic", "OpenAI", "Google", "Amazon Bedrock", "Google Vertex AI")  # they refuse a long request
_MOST_CHARACTERS_PER_TOKEN = 6  # no tokenizer gets this far on JSON with prose, which is nearer to 4
_FEW_CHARACTERS_PER_TOKEN = 3


def flaw_of(stop_reason: str | None, request: Request, tokens_read: int, vendor: str) -> str:
    """Why a reply is no answer, or "". A reason to stop that limbic does not know is never taken for a good one."""
    if vendor not in _NEVER_CUT and _dropped_front(request, tokens_read):
        return DROPPED
    return "" if stop_reason in _ANSWERED else _FLAWS.get(stop_reason or "", f"the model stopped with {stop_reason}")


def _dropped_front(request: Request, tokens_read: int) -> bool:
    """Some servers cut a long request without a word. Then they count far too few tokens, or just a context's worth."""
    characters = len(request.system) + len(request.message)
    if any(abs(tokens_read - size) <= _CONTEXT_SLACK for size in _SMALL_CONTEXTS):
        return characters > tokens_read * _FEW_CHARACTERS_PER_TOKEN
    return tokens_read > _SMALL_CONTEXTS[0] and characters > tokens_read * _MOST_CHARACTERS_PER_TOKEN


def too_long(status: int | None, said: str) -> bool:
    """A smaller batch may fit, so this is a flaw of one call and does not end the run."""
    signs = ("is too long", "context size", "context length", "context window", "input token count")
    return status == 413 or any(sign in said.lower() for sign in signs)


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
            "Name another with --model or `limbic config model`, and check the base URL if you have set one.",
        )
    if status == 429:
        return Failure(f"The model service's rate limit was reached {detail}.", LATER, passing=True, wait=wait)
    if status >= 500 or status in (408, 409):
        state = "is overloaded" if status in (503, 529) else "failed"
        return Failure(f"The model service {state} {detail}.", LATER, passing=True, wait=wait)
    return Failure(f"The model service refused the request {detail}.", "Check `limbic config model`.")
