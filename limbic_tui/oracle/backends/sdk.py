"""The back end that calls the Messages API through the `anthropic` SDK."""

import json
from collections.abc import Mapping
from threading import Event
from typing import Any

import msgspec

from limbic_tui.agents.claude.models import alias_in, resolved
from limbic_tui.agents.claude.printed import Usage
from limbic_tui.model.request import Account, Request, host_of, vendor_at
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.backends.base import LATER, TOO_LONG, Failure, Reply, flaw_of, refused, timed_out, too_long
from limbic_tui.oracle.backends.prices import tokens_in

KEY, TOKEN, URL = "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL"
DEFAULT_URL = "https://api.anthropic.com"
NO_KEY = "none"  # a local server wants no key, but the SDK insists on one
CONNECT_SECONDS = 10


class Sdk:
    """`model` is empty for the small one."""

    name = "sdk"
    margin = 1.0

    def __init__(self, env: Mapping[str, str], model: str, timeout: float) -> None:
        self._credentials = {name: env[name].strip() for name in (KEY, TOKEN) if env.get(name, "").strip()}
        self._url = env.get(URL, "").strip() or DEFAULT_URL
        self._timeout = timeout
        vendor = "Anthropic" if host_of(self._url) == host_of(DEFAULT_URL) else vendor_at(self._url, "")
        self.account = Account(vendor, resolved(model, env), stands_for=alias_in(model))

    def describe(self) -> str:
        return f"the anthropic SDK, at {host_of(self._url)}"

    def problem(self) -> Failure | None:
        for name, value in self._credentials.items():
            if not (value.isascii() and value.isprintable()):
                return Failure(f"{name} has characters that no key has.", "Copy it again.", made=False)
        if not host_of(self._url):
            return Failure(f"{URL} is not a URL.", "Write it like http://localhost:8080.", made=False)
        return None

    def call(self, request: Request, stop: Event) -> Reply:
        if problem := self.problem():
            raise problem
        import anthropic  # takes seconds, so only a run that makes a call pays for it

        timeout = anthropic.Timeout(self._timeout, connect=min(CONNECT_SECONDS, self._timeout))
        token = self._credentials.get(TOKEN)
        key = self._credentials.get(KEY, None if token else NO_KEY)
        try:
            # The SDK's own retries are off, because each try counts against the caps.
            with anthropic.Anthropic(
                api_key=key, auth_token=token, base_url=self._url, timeout=timeout, max_retries=0
            ) as client:
                raw = client.messages.with_raw_response.create(
                    model=request.model,
                    max_tokens=request.max_tokens,
                    system=request.system,
                    messages=[{"role": "user", "content": request.message}],
                    output_config={"format": {"type": "json_schema", "schema": request.schema}},
                )
                return _reply(raw.http_response.content, request, self.account.vendor)
        except anthropic.APIStatusError as error:
            said = _said(error.body) or error.message
            if too_long(error.status_code, said):
                return Reply("", flaw=TOO_LONG)
            wait = _seconds(error.response.headers.get("retry-after", ""))
            hint = f"Check {' and '.join(self._credentials) or KEY}."
            raise refused(error.status_code, said, request.model, hint, wait) from error
        except anthropic.APIError as error:
            raise self._lost(error, isinstance(error, anthropic.APITimeoutError)) from error

    def _lost(self, error: Exception, slow: bool) -> Failure:
        cause = error.__cause__ or error
        unsent = type(cause).__name__.startswith(("Connect", "Proxy"))
        if slow and not unsent:
            return timed_out(self._timeout)
        message = f"Cannot reach the model service at {host_of(self._url)}: {excerpt(str(cause), 160).rstrip('.')}."
        return Failure(message, f"Check the network and ANTHROPIC_BASE_URL. {LATER}", passing=True, billed=not unsent)


class _Block(msgspec.Struct):
    type: str = ""
    text: str = ""


class _Message(msgspec.Struct):
    """The part of a reply that is used. It is checked here, since any server may stand behind the base URL."""

    content: list[_Block]
    stop_reason: str | None = None
    usage: Usage | None = None


def _reply(body: bytes, request: Request, vendor: str) -> Reply:
    try:
        message = msgspec.convert(json.loads(body), _Message)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Failure("The server's reply is not one of the Messages API.", "Check ANTHROPIC_BASE_URL.") from error
    text = "".join(block.text for block in message.content if block.type == "text")
    flaw = flaw_of(message.stop_reason, request, message.usage.tokens_in if message.usage else 0, vendor)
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
