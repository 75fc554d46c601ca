"""The fields of a Claude Code transcript that limbic reads. The decoder skips all others without building them."""

from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder

# Rows that hold nothing of the conversation, or only repeat it.
BOOKKEEPING = frozenset(
    """summary progress last-prompt file-history-snapshot file-history-delta permission-mode mode ai-title custom-title
    pr-link bridge-session agent-name agent-setting agent-color atis-latch worktree-state relocated frame-link tag
    api-request api-request-blob api-request-route api-request-shape tools-used cost-state declined-call call-started
    saved_hook_context""".split()  # noqa: SIM905
)


class Block(Struct, gc=False):
    type: str = ""
    text: str | None = None
    id: str = ""
    name: str = ""
    input: Any = None
    tool_use_id: str = ""
    is_error: bool | None = None
    content: Raw = Raw()  # most of a transcript's bytes, and seldom needed


class Usage(Struct, gc=False):
    input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int | None = None


class Message(Struct, gc=False):
    id: str | None = None
    model: str | None = None
    content: str | list[Block] | None = None
    stop_reason: str | None = None
    usage: Usage | None = None


class Origin(Struct, gc=False):
    kind: str = "human"


class Attachment(Struct, gc=False, rename="camel"):
    type: str = ""
    prompt: Raw = Raw()
    command_mode: str | None = None
    origin: Origin | None = None
    is_meta: bool | None = None


class Row(Struct, gc=False, rename="camel"):
    type: str = ""
    uuid: str | None = None
    parent_uuid: str | None = None
    session_id: str | None = None
    timestamp: str | float | None = None
    cwd: str | None = None
    git_branch: str | None = None
    message: Message | str | None = None
    is_sidechain: bool | None = None
    agent_id: str | None = None
    # Who wrote a user row. Older clients write none of these marks.
    is_meta: bool | None = None
    is_compact_summary: bool | None = None
    origin: Origin | None = None
    prompt_source: str | None = None
    entrypoint: str | None = None
    # How a tool call was refused.
    tool_denial_kind: str | None = None
    tool_denial_by_person: bool | None = None
    user_feedback: str | None = None
    is_api_error_message: bool | None = None
    subtype: str | None = None
    attachment: Attachment | None = None
    operation: str | None = None
    content: Raw = Raw()


ROWS = Decoder(Row)
