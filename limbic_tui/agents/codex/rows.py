"""The fields of a Codex rollout that limbic reads. The decoder skips all others without building them."""

from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder

BOOKKEEPING = frozenset(("world_state", "token_usage_record", "inter_agent_communication_metadata", "reasoning", ""))


class Git(Struct, gc=False):
    branch: str | None = None
    repository_url: str | None = None


class Usage(Struct, gc=False):
    input_tokens: int = 0
    cached_input_tokens: int = 0
    output_tokens: int = 0


class Tokens(Struct, gc=False):
    total_token_usage: Usage | None = None
    last_token_usage: Usage | None = None


class Change(Struct, gc=False):
    type: str = ""
    content: str | None = None
    unified_diff: str | None = None


class Attribution(Struct, gc=False):
    turn_trigger: str | None = None


class Payload(Struct, gc=False):
    """Every kind of payload, and the items inside them: they share most of their fields."""

    type: str = ""
    id: str | None = None
    item: "Payload | None" = None
    # The session and the turn.
    cwd: str | None = None
    git: Git | None = None
    source: Any = None
    thread_source: Any = None
    forked_from_id: str | None = None
    model: str | None = None
    turn_id: str | None = None
    turn_attribution: Attribution | None = None
    reason: Any = None
    num_turns: int = 0
    info: Tokens | None = None
    # Words.
    role: str | None = None
    message: Raw = Raw()
    content: Raw = Raw()
    fragments: Raw = Raw()
    phase: str | None = None
    # Calls and their results.
    call_id: str | None = None
    name: str | None = None
    arguments: Any = None
    input: Any = None
    action: Any = None
    command: Any = None
    changes: dict[str, Change] | None = None
    output: Raw = Raw()
    aggregated_output: Raw = Raw()
    status: Any = None
    exit_code: int | None = None
    success: bool | None = None


class Row(Payload, gc=False):
    """The first rollouts had no envelope: each row was a payload."""

    timestamp: str | None = None
    payload: Payload | None = None


ROWS = Decoder(Row)
