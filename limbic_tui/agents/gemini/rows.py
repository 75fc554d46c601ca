"""The fields of a Gemini CLI chat that limbic reads, and its two forms: one document, or a log of changes to one."""

from typing import Any

from msgspec import Struct, field
from msgspec.json import Decoder

from limbic_tui.agents import lines
from limbic_tui.model.transcript import Reading


class Response(Struct, gc=False):
    output: Any = None
    error: Any = None


class Answer(Struct, gc=False):
    response: Response | None = None


class Part(Struct, gc=False, rename="camel"):
    text: str | None = None
    thought: Any = None
    function_response: Answer | None = None


Parts = str | Part | list[str | Part] | None


class Call(Struct, gc=False):
    id: str = ""
    name: str = ""
    args: Any = None
    status: str = ""
    result: Parts = None


class Tokens(Struct, gc=False):
    input: int | None = None
    cached: int | None = None
    output: int | None = None
    thoughts: int | None = None


class Row(Struct, rename="camel"):
    """A message, the chat's own fields, or a change to either."""

    id: str = ""
    type: str = ""
    timestamp: str | None = None
    content: Parts = None
    display_content: Parts = None  # the prompt as typed, before the client added files and context
    tool_calls: list[Call] | None = None
    tokens: Tokens | None = None
    model: str | None = None
    session_id: str = ""
    kind: str = ""
    messages: "list[Row] | None" = None
    changed: "Row | None" = field(default=None, name="$set")
    rewind_to: str | None = field(default=None, name="$rewindTo")


class Chat(Struct):
    session: str = ""
    is_subagent: bool = False
    messages: dict[str, Row] = field(default_factory=dict)
    rewound: set[str] = field(default_factory=set)


_ROWS = Decoder(Row)


def load(path: str, reading: Reading) -> Chat:
    """Reads a chat's file, keeping the last version of each message.

    A message is written again at each change. One that the client later drops from its context was still said.
    """
    chat = Chat()
    for row in lines.rows(path, _ROWS, reading) if path.endswith(".jsonl") else lines.document(path, _ROWS, reading):
        chat.session, chat.is_subagent = chat.session or row.session_id, chat.is_subagent or row.kind == "subagent"
        if row.id:
            chat.messages[row.id] = row
        for number, message in enumerate((row.changed or row).messages or ()):
            chat.messages.setdefault(message.id or str(number), message)
        if row.rewind_to in chat.messages:
            ids = list(chat.messages)
            chat.rewound.update(ids[ids.index(row.rewind_to) :])
    return chat


def parts_of(content: Parts) -> list[Part]:
    listed = content if isinstance(content, list) else [content] if content else []
    return [Part(part) if isinstance(part, str) else part for part in listed]


def text_of(content: Parts, between: str = "\n") -> str:
    return between.join([part.text for part in parts_of(content) if part.text and not part.thought])
