"""One conversation, as counts."""

from typing import ClassVar

from msgspec import field

from limbic_tui.model.record import Record
from limbic_tui.model.rule import fingerprint


class Session(Record, frozen=True, omit_defaults=True, kw_only=True):
    """`id` and `session` are the agent's id for it, and `ts` is its start. Turns that a fork copied are not counted."""

    TABLE: ClassVar[str] = "sessions"
    REPEATED: ClassVar[tuple[str, ...]] = ("project", "agent", "cwd", "branch", "model")

    agent: str
    source: str = ""  # the transcript's path; the file may be gone
    cwd: str = ""
    branch: str = ""
    model: str = ""
    ended: str = ""
    parent: str = ""  # the session that it was forked from
    headless: bool = False
    prompts: int = 0
    steps: int = 0
    edits: int = 0
    failures: int = 0
    tokens_in: int = 0
    tokens_cached: int = 0
    tokens_out: int = 0
    commands: dict[str, int] = field(default_factory=dict)  # names of commands that succeeded, such as "uv run pytest"
    edited: dict[str, int] = field(default_factory=dict)  # the most edited paths, relative to the project
    called: dict[str, int] = field(default_factory=dict)  # the person's slash commands and skills, by `call_key`

    @property
    def precedence(self) -> tuple[str | int, ...]:
        return bool(self.source), self.ended, self.prompts, self.steps


def call_key(name: str) -> str:
    """Stands for a slash command or skill, so that its calls can be counted without keeping a word of a prompt."""
    return fingerprint(name.lstrip("/$"))
