"""A conversation as read from an agent's files. These hold whole texts, so they live in memory only."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

from limbic_tui.core.step import Step

# typed: at the prompt. queued: while the agent worked. denial, approval: in a permission dialog. command: the arguments
# of a slash command. answer: to the agent's question. memory: a "#" note. history: from a prompt list, with no context.
Via = Literal["typed", "queued", "denial", "approval", "command", "answer", "memory", "history"]


class Source(Struct, frozen=True):
    """Files that are read together: a transcript, and those of its subagents."""

    agent: str
    path: str
    parts: tuple[str, ...] = ()
    changed: int = 0  # for one session in a database, which no file's size or time speaks for: milliseconds since 1970


class Prompt(Struct, frozen=True):
    """Words that a person typed, without the client's wrappers and not yet redacted."""

    id: str
    ts: str
    text: str
    via: Via = "typed"
    command: str = ""  # the slash command that `text` was given to


class Turn(Struct):
    """A prompt, and what the agent and its subagents did until the next one.

    `prompt` is None where no person's words began the turn. `id` is that of the turn's first row, so a turn that a fork
    copied has the same id in both files. A turn that the agent ended itself has a step of kind `stop`.
    """

    id: str
    ts: str
    prompt: Prompt | None = None
    steps: list[Step] = field(default_factory=list)
    command: str = ""  # the slash command or skill that the person began it with, with or without words
    opening: str = ""  # the start of the agent's first words in this turn
    reply: str = ""  # the agent's last words in this turn
    interrupted: bool = False
    rewound: bool = False  # the person went back to before this turn, or edited its prompt and sent it again
    compacted: bool = False
    tokens_in: int = 0  # fresh input and cache writes, once a message
    tokens_cached: int = 0
    tokens_out: int = 0


class Transcript(Struct):
    """One session. Times are ISO 8601 in UTC with milliseconds, so they sort as text."""

    session: str
    agent: str
    turns: list[Turn] = field(default_factory=list)
    cwd: str = ""
    remote: str = ""  # the repository's URL, where the transcript names it
    branch: str = ""
    model: str = ""
    started: str = ""
    ended: str = ""
    parent: str = ""  # the session that this one was forked from, where the transcript says so
    headless: bool = False  # a script or another agent drove it

    def steps(self) -> Iterator[Step]:
        return (step for turn in self.turns for step in turn.steps)


class Reading(Struct):
    """What a source held. `set_aside` counts, by a reason in plain words, the rows that nobody typed."""

    transcripts: list[Transcript] = field(default_factory=list)
    damaged_lines: int = 0
    set_aside: Counter[str] = field(default_factory=Counter)
