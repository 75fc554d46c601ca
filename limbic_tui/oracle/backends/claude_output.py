"""Reads what `claude -p --output-format json --verbose` prints: its messages, and last its result."""

import contextlib
import json
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.model.text import excerpt
from limbic_tui.oracle.backends.base import CUT_OFF, DECLINED, LATER, TOO_LONG, Failure, Reply, Usage, refused, too_long

LOGIN_HINT = "Run `claude` and log in, or set ANTHROPIC_API_KEY."


class _Result(Struct):
    is_error: bool = False  # API and login errors have the subtype "success"
    subtype: str = ""
    result: str | None = None
    structured_output: Any = None
    errors: list[str] | None = None
    api_error_status: int | None = None
    stop_reason: str | None = None
    total_cost_usd: float | None = None
    usage: Usage = field(default_factory=Usage)


class _Block(Struct):
    text: str = ""
    input: Any = None


class _Message(Struct):
    id: str = ""
    model: str = ""
    content: list[_Block] = field(default_factory=list)


def reply_in(out: str, err: str, model: str) -> Reply:
    """Raises Failure where the model was not reached."""
    result, messages = _parsed(out, err)
    said = result.result or " ".join(result.errors or ())
    usage, calls = result.usage, max(1, len({message.id for message in messages}))
    paid = Reply("", usage.tokens_in, usage.output_tokens or 0, result.total_cost_usd, calls=calls)
    if result.stop_reason == "max_tokens" or (result.is_error and "output token maximum" in said):
        return replace(paid, flaw=CUT_OFF)
    if result.stop_reason == "refusal":
        return replace(paid, flaw=DECLINED)
    if result.structured_output is not None:
        return replace(paid, text=json.dumps(result.structured_output))
    if not result.is_error or result.subtype.startswith("error_max_"):
        # The model wrote text, or the client stopped at a limit. What the model said may be sound all the same.
        blocks = [block for message in messages for block in message.content]
        return replace(paid, text="\n".join(block.text or json.dumps(block.input) for block in blocks) or said)
    if too_long(result.api_error_status, said):
        return replace(paid, flaw=TOO_LONG)
    raise _failure(result.api_error_status, said, model)


def _failure(status: int | None, said: str, model: str) -> Failure:
    if status:
        return refused(status, said, model, LOGIN_HINT)
    if "login" in said.lower():
        return Failure("`claude` is not logged in.", LOGIN_HINT)
    unsent = any(sign in said.lower() for sign in ("refused", "unable to connect", "limit"))
    message = f"`claude -p` failed: {excerpt(said, 200).rstrip('.')}."
    return Failure(message, LATER, passing="connect" in said.lower(), billed=not unsent)


def _parsed(out: str, err: str) -> tuple[_Result, list[_Message]]:
    for text in (out, out.strip().rpartition("\n")[2]):  # a wrapper script may print before the client does
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError):
            value = json.loads(text)
            rows = value if isinstance(value, list) else [value]
            result = [row for row in rows if "is_error" in row or "result" in row or "structured_output" in row][-1]
            said = [row["message"] for row in rows if "message" in row and row["type"] == "assistant"]
            messages = [message for message in msgspec.convert(said, list[_Message]) if message.model != "<synthetic>"]
            return msgspec.convert(result, _Result), messages
    raise Failure(
        f"`claude -p` gave no result: {excerpt(err or out, 200).rstrip('.') or 'it printed nothing'}.",
        "Check that `claude` runs, and update it with `claude update`.",
    )
