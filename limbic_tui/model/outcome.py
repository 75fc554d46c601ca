"""What one check saw in one session. It outlives the transcript."""

from typing import ClassVar

from limbic_tui.model.record import Record


class Outcome(Record, frozen=True, omit_defaults=True, kw_only=True):
    """`ts` is the session's start. There is one for each session that was read, also where the check never applied."""

    TABLE: ClassVar[str] = "outcomes"
    REPEATED: ClassVar[tuple[str, ...]] = ("ts", "session", "project", "check", "through")

    check: str  # the check's fingerprint, so that rules with the same check share their counts
    applied: bool = False
    times: int = 0  # steps at which it applied; an outcome of format 1 does not say
    broken: int = 0
    blocked: int = 0  # attempts that a guard stopped; never part of `broken`
    cut: int = 0  # steps that a limit kept from being read to the end
    first: str = ""  # when it was first and last broken
    last: str = ""
    last_applied: str = ""
    last_blocked: str = ""
    what: str = ""  # the first violation, or else the first attempt, in a few words
    subagent: bool = False  # whether a subagent made it
    through: str = ""  # the session's end when it was read

    @property
    def precedence(self) -> tuple[str | int, ...]:
        return (self.through,)


def outcome_id(session: str, check: str) -> str:
    return f"{session}:{check}"
