"""Something worth knowing about a project, and the record of its being recalled."""

from typing import ClassVar, Literal, get_args

from limbic_tui.model.record import Record

MemoryKind = Literal["fact", "experience", "opinion", "observation"]
MEMORY_KINDS: tuple[MemoryKind, ...] = get_args(MemoryKind)
# What `retain` takes as a kind: the kinds, and the topics that recall shows for them.
KIND_NAMES: dict[str, MemoryKind] = {kind: kind for kind in MEMORY_KINDS}
KIND_NAMES |= {"decision": "fact", "note": "fact", "preference": "opinion", "fix": "experience", "cause": "experience"}
Author = Literal["person", "agent", "limbic", "bank"]  # what a Hindsight bank gave is shown, and never stored
LESSON, PROMPT = "lesson", "prompt"  # the topics of prompts that recall searches as they are
WHO_LIMIT, WHY_LIMIT = 40, 120  # characters, which leave most of a record to its text


class Memory(Record, frozen=True, omit_defaults=True, kw_only=True):
    """`text`, `why`, `who`, `output` and the `files` that `text` does not name hold `text.RECORD_LIMIT` characters.

    One that was taken from a prompt has that event's id. A merged or pruned one stays as a row, so that reading its
    transcript again does not bring it back. Its strength is not stored: see `memory.strength`.
    """

    TABLE: ClassVar[str] = "memories"

    text: str = ""
    kind: MemoryKind = "fact"
    # decision, preference, cause, fix, regression, workaround, note, learned, workflow, chain, session or lesson
    topic: str = "note"
    inferred: bool = False  # limbic or a model concluded it; otherwise it was said or seen
    by: Author = "limbic"  # whose words these are
    approved: bool = False  # the person has made the agent's words their own
    who: str = ""
    why: str = ""
    files: tuple[str, ...] = ()
    output: str = ""  # a line that a tool printed: it is searched, and never given to an agent
    salience: float = 0.0
    signals: tuple[str, ...] = ()  # the dimensions of salience that stood out
    confidence: float = 0.0  # of an opinion
    sessions: int = 1  # in which it came up
    seen: str = ""  # when it last came up, if that is later than `ts`
    sources: tuple[str, ...] = ()  # ids of events and memories; forgetting any of them removes this
    links: tuple[str, ...] = ()
    against: tuple[str, ...] = ()  # the memories that overturn it
    despite: tuple[str, ...] = ()  # those that did when the person pinned it, and so said that both are true
    into: str = ""  # the memory that it is read as a part of: see `memory.merged`
    pinned: bool = False
    edited: bool = False
    pruned: bool = False
    kept: str = ""  # when limbic first stored it
    updated: str = ""

    @property
    def basis(self) -> str:
        return "inferred" if self.inferred else "observed"

    @property
    def unapproved(self) -> bool:
        """An agent, a model or a project's files said it, and the person has not agreed."""
        return (self.by in ("agent", "bank") or self.topic in ("learned", "session")) and not self.approved

    @property
    def vouched(self) -> bool:
        """The person has pinned, worded or approved it, so nobody else changes or prunes it."""
        return self.pinned or self.edited or self.approved

    @property
    def theirs(self) -> bool:
        return self.by == "person" or self.vouched

    @property
    def last(self) -> str:
        return self.seen or self.ts

    @property
    def born(self) -> str:
        return self.ts if self.session else max(self.ts, self.kept)  # the person may date what they retain

    @property
    def precedence(self) -> tuple[str | int, ...]:
        return (self.updated,)


class Recall(Record, frozen=True, omit_defaults=True, kw_only=True):
    """An agent was given these memories, and went on to use some. One asked for through MCP knows no session."""

    TABLE: ClassVar[str] = "recalls"

    given: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    updated: str = ""

    @property
    def precedence(self) -> tuple[str | int, ...]:
        return (self.updated,)
