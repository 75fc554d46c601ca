"""A prompt with what surrounds it: all that a labeller may look at."""

from msgspec import Struct, field

from limbic_tui.model.transcript import Prompt, Transcript, Turn


def no_turn() -> Turn:
    return Turn("", "")


class Exchange(Struct, frozen=True):
    """A prompt with the turns around it.

    It holds whole texts, so it lives in memory only. A turn that is unknown or has not happened yet is empty.
    """

    prompt: Prompt
    before: Turn = field(default_factory=no_turn)  # the last turn in which the agent did or said anything
    after: Turn = field(default_factory=no_turn)  # the turn that the prompt began
    previous: str = ""  # the prompt before this one
    position: int = 0  # among the prompts of the session
    interrupted: bool = False  # the person stopped the agent or denied it a step, to say this
    edits: int = 0  # in the session so far
    tried: bool = False  # the agent acted on the prompt before this one


def exchanges_of(transcript: Transcript) -> list[Exchange]:
    """One for each prompt, in order."""
    exchanges: list[Exchange] = []
    before, previous, interrupted, edits, tried = no_turn(), "", False, 0, False
    for turn in transcript.turns:
        if turn.prompt:
            stopped = interrupted or turn.prompt.via == "denial"
            exchanges.append(Exchange(turn.prompt, before, turn, previous, len(exchanges), stopped, edits, tried))
            previous, tried = turn.prompt.text, False
        if turn.steps or turn.reply:
            before, tried = turn, True
            edits += sum(step.kind == "edit" for step in turn.steps)
        interrupted = turn.interrupted or any(step.outcome == "denied" for step in turn.steps[-2:])
    return exchanges
