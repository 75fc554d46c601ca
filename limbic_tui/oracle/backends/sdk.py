"""The back end that calls the Messages API through the `anthropic` SDK."""

import json
from threading import Event
from typing import Any
from urllib.parse import urlsplit

import msgspec

from limbic_tui.model.text import excerpt
from limbic_tui.oracle.backends.base import (
    CUT_OFF,
    DECLINED,
    LATER,
    TOO_LONG,
    Failure,
    Reply,
    Request,
    Usage,
    refused,
    timed_out,
    too_long,
)
from limbic_tui.oracle.backends.prices import tokens_in

DEFAULT_URL = "https://api.anthropic.com"
CONNECT_SECONDS = 10
KEY_HINT = "Check ANTHROPIC_API_KEY."
FLAWS = {"max_tokens": CUT_OFF, "model_context_window_exceeded": CUT_OFF, "refusal": DECLINED}


class Sdk:
    name = "sdk"
    margin = 1.0

    def __init__(self, key: str, url: str, timeout: float) -> None:
        self._key = key
        self._url = url or DEFAULT_URL
        self._timeout = timeout

    def describe(self) -> str:
        return f"the anthropic SDK, at {self._host()}"

    def problem(self) -> Failure | None:
        if not (self._key.isascii() and self._key.isprintable()):
            return Failure("ANTHROPIC_API_KEY has characters that no key has.", "Copy it again.")
        if not self._host():
            return Failure("ANTHROPIC_BASE_URL is not a URL.", "Write it like http://localhost:8080.")
        return None

    def call(self, request: Request, stop: Event) -> Reply:
        if problem := self.problem():
            raise problem
        import anthropic  # takes seconds, so only a run that makes a call pays for it

        timeout = anthropic.Timeout(self._timeout, connect=min(CONNECT_SECONDS, self._timeout))
        try:
            # The SDK's own retries are off, because each try counts against the caps.
            with anthropic.Anthropic(api_key=self._key, base_url=self._url, timeout=timeout, max_retries=0) as client:
                raw = client.messages.with_raw_response.create(
                    model=request.model,
                    max_tokens=request.max_tokens,
                    system=request.system,
                    messages=[{"role": "user", "content": request.message}],
                    output_config={"format": {"type": "json_schema", "schema": request.schema}},
                )
                return _reply(raw.http_response.content, request)
        except anthropic.APIStatusError as error:
            said = _said(error.body) or error.message
            if too_long(error.status_code, said):
                return Reply("", flaw=TOO_LONG)
            wait = _seconds(error.response.headers.get("retry-after", ""))
            raise refused(error.status_code, said, request.model, KEY_HINT, wait) from error
        except anthropic.APIError as error:
            raise self._lost(error, isinstance(error, anthropic.APITimeoutError)) from error

    def _lost(self, error: Exception, slow: bool) -> Failure:
        cause = error.__cause__ or error
        unsent = type(cause).__name__.startswith(("Connect", "Proxy"))
        if slow and not unsent:
            return timed_out(self._timeout)
        message = f"Cannot reach the model service at {self._host()}: {excerpt(str(cause), 160).rstrip('.')}."
        return Failure(message, f"Check the network and ANTHROPIC_BASE_URL. {LATER}", passing=True, billed=not unsent)

    def _host(self) -> str:
        """Without any password that the URL holds. Empty for a URL that cannot be used."""
        try:
            parts = urlsplit(self._url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            return ""
        return parts.netloc.rpartition("@")[2] if usable else ""


class _Block(msgspec.Struct):
    type: str = ""
    text: str = ""


class _Message(msgspec.Struct):
    """The part of a reply that is used. It is checked here, since any server may stand behind the base URL."""

    content: list[_Block]
    stop_reason: str | None = None
    usage: Usage | None = None


def _reply(body: bytes, request: Request) -> Reply:
    try:
        message = msgspec.convert(json.loads(body), _Message)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Failure("The server's reply is not one of the Messages API.", "Check ANTHROPIC_BASE_URL.") from error
    text = "".join(block.text for block in message.content if block.type == "text")
    flaw = FLAWS.get(message.stop_reason or "", "")
    if message.usage is None:  # the cap must hold with a server that does not count
        return Reply(text, tokens_in(request), len(text), flaw=flaw)
    return Reply(text, message.usage.tokens_in, message.usage.output_tokens or 0, flaw=flaw)


def _said(body: Any) -> str:
    error = body.get("error") if isinstance(body, dict) else None
    return str(error.get("message", "")) if isinstance(error, dict) else ""


def _seconds(header: str) -> float:
    try:
        return max(0.0, float(header))
    except ValueError:
        return 0.0
