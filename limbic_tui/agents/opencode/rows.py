"""The fields of an opencode session that limbic reads, in the shape of `opencode export`."""

from typing import Any

from msgspec import Raw, Struct, field


class Time(Struct, gc=False):
    created: float | None = None
    start: float | None = None


class Metadata(Struct, gc=False):
    exit: Any = None


class State(Struct, gc=False):
    status: str = ""
    input: Any = None
    output: Raw = Raw()
    error: str | None = None
    metadata: Metadata | None = None
    time: Time | None = None


class Part(Struct, gc=False):
    type: str = ""
    text: str | None = None
    synthetic: bool | None = None
    tool: str = ""
    call: str = field(default="", name="callID")
    state: State | None = None


class Cache(Struct, gc=False):
    read: int = 0
    write: int = 0


class Tokens(Struct, gc=False):
    input: int = 0
    output: int = 0
    reasoning: int = 0
    cache: Cache = field(default_factory=Cache)


class Failure(Struct, gc=False):
    name: str = ""


class MessageInfo(Struct, gc=False):
    role: str = ""
    time: Time = field(default_factory=Time)
    model: str | None = field(default=None, name="modelID")
    tokens: Tokens | None = None
    finish: str | None = None
    error: Failure | None = None
    summary: Raw = Raw()  # `true` on the agent's summary of a compaction; on a prompt, the diffs that followed


class Message(Struct):
    info: MessageInfo
    parts: list[Part] = []


class Permission(Struct, frozen=True):
    permission: str = ""
    action: str = ""


class SessionInfo(Struct):
    id: str
    parent: str | None = field(default=None, name="parentID")
    directory: str = ""
    permission: list[Permission] | None = None


class Export(Struct):
    info: SessionInfo
    messages: list[Message]
