"""The course that one session took, as counts, and the guesses at its follow-ups. Both outlive the transcript."""

from typing import ClassVar
from zlib import crc32

from msgspec import Struct, field

from limbic_tui.model.record import Record

SUFFIX = ":course"  # makes the id of a course from that of its session
UNPROMPTED = "unprompted"  # the session began without a prompt, as from an approved plan


def key_of(name: str) -> int:
    """Stands for a path, a test or a command. Any session of the project that spells the name out makes it readable."""
    return crc32(name.encode("utf-8", "replace")) if name else 0


class Leg(Struct, frozen=True, array_like=True):
    """A turn. `at` is when its prompt was typed, or else when it began, in milliseconds since 1970."""

    at: int
    fresh: int = 0  # tokens, once a message
    cached: int = 0
    out: int = 0
    area: int = 0  # where most of its edits went
    done: bool = False  # it changed files and ended by saying that the work was done
    moved: bool = False  # it changed none of the files that the editing turn before it had changed


class Moment(Struct, frozen=True, array_like=True):
    """A point where the session turned. `about` and `then` are keys.

    backtrack  an edit of the file `about` was undone
    loop       `about` failed three times running
    lead       an edit of `then` did not mend `about`, and one elsewhere did
    break      the check `about` failed after `steps` steps without a failure; the last edit was of `then`
    broke      the check `about` passed, `then` was edited, and it failed
    fix        the test or check `about`, run by `by`, passed after an edit of `then`
    setup      the check `about` passed after the command `then`, with no edit
    missing    the program `about` was not found, and `then` worked
    refused    the command `about` has no such option or subcommand
    """

    kind: str
    at: int
    about: int = 0
    then: tuple[int, ...] = ()
    by: int = 0
    steps: int = 0


class Course(Record, frozen=True, omit_defaults=True, kw_only=True):
    """`id` is the session's with a suffix, and `ts` its start. Its only text is `names`. It holds no label."""

    TABLE: ClassVar[str] = "courses"

    ended: str = ""
    intent: str = ""
    opening: tuple[str, ...] = ()  # may hold `UNPROMPTED`; nothing reads what else release 0.1.0 put here
    opening_length: int = 0  # only release 0.1.0 wrote it
    ending: str = ""
    counts: dict[str, int] = field(default_factory=dict)
    tools: dict[str, tuple[int, int]] = field(default_factory=dict)  # calls and failures, by a fixed name
    legs: tuple[Leg, ...] = ()
    moments: tuple[Moment, ...] = ()
    suites: tuple[tuple[int, int], ...] = ()  # the time of a fix, and the file of its test
    files: tuple[int, ...] = ()  # edited, in order
    areas: tuple[int, ...] = ()  # edited, most first
    visited: tuple[int, ...] = ()  # areas that were only read
    passed: tuple[int, ...] = ()  # checks that passed after an edit of code in the first of `areas`
    names: tuple[str, ...] = ()

    @property
    def precedence(self) -> tuple[str | int, ...]:
        return (self.ended,)


class Guess(Record, frozen=True, omit_defaults=True, kw_only=True):
    """The hook guessed what would be asked next, and the next prompt came."""

    TABLE: ClassVar[str] = "guesses"

    guess: str
    actual: str
    told: bool = False  # the agent was told the guess
