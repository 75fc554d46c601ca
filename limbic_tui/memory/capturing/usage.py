"""Tells whether an agent used a memory that it was given: it named it, echoed it, or touched its file."""

from collections.abc import Iterable

from limbic_tui.core.step import Step
from limbic_tui.model.memory import Memory
from limbic_tui.model.text import SHORT_ID
from limbic_tui.model.transcript import Transcript
from limbic_tui.text.features import features

TURNS = 3  # after these, what the agent does has other causes
ECHO = 0.6  # share of a memory's terms, beyond those of the prompt, that one reply must repeat
READ = 3000  # characters of a reply


def asks_limbic(step: Step) -> bool:
    return "limbic" in step.tool or "limbic re" in step.command


def used(memories: Iterable[Memory], transcript: Transcript, since: str) -> tuple[str, ...]:
    """The ids of those that show in what the agent did from `since` on."""
    first = max((at for at, turn in enumerate(transcript.turns) if turn.ts <= since), default=0)
    turns = transcript.turns[first : first + TURNS]
    steps = [step for turn in turns for step in turn.steps if step.ts >= since and not asks_limbic(step)]
    replies = [step.text[:READ] for step in steps if step.kind == "stop"]
    acts = "\n".join(f"{step.path} {step.command}" for step in steps).replace("\\", "/")
    asked = {term for turn in turns if turn.prompt for term in features(turn.prompt.text[:READ]).terms}

    def shows(memory: Memory) -> bool:
        own = set(features(memory.text).terms) - asked
        named = any(memory.id[:SHORT_ID] in reply for reply in replies)
        echoed = bool(own) and any(len(own.intersection(features(r).terms)) >= ECHO * len(own) for r in replies)
        ran = any(" " in code and code in acts for code in memory.text.split("`")[1::2])
        return named or echoed or ran or any(path in acts for path in memory.files)

    return tuple(memory.id for memory in memories if shows(memory))
