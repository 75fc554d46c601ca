"""What the hook did: the rules that a session was due, and the steps that it stopped."""

from typing import ClassVar, Literal

from limbic_tui.model.record import Record

Arm = Literal["given", "held", "neither"]


class Exposure(Record, frozen=True, omit_defaults=True, kw_only=True):
    """A session was due a revision of a rule from `ts` on. There is one for each session, rule and revision.

    A fork gets its rules but joins neither arm. With a share of 0 no coin was thrown, so it proves nothing.
    """

    TABLE: ClassVar[str] = "exposures"

    rule: str
    revision: str
    arm: Arm
    share: float  # the chance that this session had of being held out
    level: str = "note"
    check: str = ""  # the fingerprint of this revision's check
    late: bool = False  # it became due in mid-session, so what came before `ts` does not count
    agent: str = ""
    model: str = ""
    chars: int = 0  # of this rule, injected over the whole session, subagents included
    instructions: str = ""  # a hash of the instruction files that the agent loaded
    stated: str = ""  # an instruction file, or the agent's own memory, that says the same as the rule
    counts_retyping: bool = False  # false in format 1, whose tests took only a correction for a rule said again

    @property
    def precedence(self) -> tuple[str | int, ...]:
        return (self.chars,)


class Stop(Record, frozen=True, omit_defaults=True, kw_only=True):
    """The hook stopped a step that would have broken a rule."""

    TABLE: ClassVar[str] = "attempts"  # the released name

    rule: str
    revision: str
    action: Literal["deny", "ask", "back", "pause"]  # back: at the end of a turn. pause: a reminder, once a session
    step: str = ""  # the tool call's id, to find it in the transcript
    tool: str = ""
    subagent: str = ""
    wrong: bool = False  # the person marked it as a wrong stop
    marked: str = ""  # when they last marked or unmarked it

    @property
    def precedence(self) -> tuple[str | int, ...]:
        return (self.marked,)
