"""An instruction that an earlier session gave, and that is worth an offer if it is typed again."""

from msgspec import Struct

SAID = "said"  # the state document that holds them


class Said(Struct, frozen=True):
    """`odds` are the log odds that typing it again is a true repeat, before the fit of that prompt is added."""

    text: str
    odds: float
    chore: bool
    prompts: list[str]  # the ids of those that gave it
    sessions: list[str]  # up to two of their sessions
