"""Reads what `claude -p --output-format json --verbose` prints: its messages, and last its result."""

import contextlib
import json
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.agents.calling import Outcome


class Usage(Struct, frozen=True):
    """Tokens as the Messages API and `claude -p` both report them."""

    input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int | None = None

    @property
    def tokens_in(self) -> int:
        return sum(filter(None, (self.input_tokens, self.cache_creation_input_tokens, self.cache_read_input_tokens)))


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


def outcome_in(out: str) -> Outcome | None:
    if not (parsed := _parsed(out)):
        return None
    result, messages = parsed
    said = result.result or " ".join(result.errors or ())
    usage, calls = result.usage, max(1, len({message.id for message in messages}))
    paid = Outcome("", usage.tokens_in, usage.output_tokens or 0, result.total_cost_usd, calls, result.stop_reason)
    if result.is_error and "output token maximum" in said:
        return replace(paid, stop_reason="max_tokens")
    if result.stop_reason in ("max_tokens", "refusal"):
        return paid
    if result.structured_output is not None:
        return replace(paid, text=json.dumps(result.structured_output))
    if not result.is_error or result.subtype.startswith("error_max_"):
        # The model wrote text, or the client stopped at a limit. What the model said may be sound all the same.
        blocks = [block for message in messages for block in message.content]
        return replace(paid, text="\n".join(block.text or json.dumps(block.input) for block in blocks) or said)
    logged_out = not result.api_error_status and "login" in said.lower()
    return Outcome(error=said or "it gave no reason", status=result.api_error_status, logged_out=logged_out)


def _parsed(out: str) -> tuple[_Result, list[_Message]] | None:
    for text in (out, out.strip().rpartition("\n")[2]):  # a wrapper script may print before the client does
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError):
            value = json.loads(text)
            rows = value if isinstance(value, list) else [value]
            result = [row for row in rows if "is_error" in row or "result" in row or "structured_output" in row][-1]
            said = [row["message"] for row in rows if "message" in row and row["type"] == "assistant"]
            messages = [message for message in msgspec.convert(said, list[_Message]) if message.model != "<synthetic>"]
            return msgspec.convert(result, _Result), messages
    return None
