"""Gets the prompts that a model is to read: whole where the transcript still exists, and with what is special noted."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.history.transcripts import transcripts
from limbic_tui.model.clock import moment
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.session import Session
from limbic_tui.model.text import both_ends, excerpt
from limbic_tui.model.transcript import Turn
from limbic_tui.store.home import Home

PROMPT_LIMIT = 1500  # characters; the middle of a longer prompt is nearly always a paste
RESEND_WITHIN = timedelta(minutes=5)
OPENING = 60  # characters; a resend keeps its opening, and a text this long is not typed twice in a few minutes
COMMAND_LIMIT = 40
_SCREENSHOT = re.compile(r"\[image\b|<image\b", re.I)


class Typed(Struct, frozen=True):
    """A prompt as a model is shown it. `text` is redacted, and lives in memory only."""

    event: Event
    text: str
    notes: tuple[str, ...] = ()
    unanswered: bool = False  # the agent was interrupted, or did nothing
    resends: str = ""  # the id of the prompt that this one sends again


def typed_prompts(home: Home, events: Sequence[Event], progress: Progress) -> list[Typed]:
    """The prompts of these events, oldest first. Where a transcript is gone, the ledger's excerpt stands in."""
    wanted = {event.id: event for event in events}
    held_in = {event.session for event in events}
    sessions = [session for session in home.ledger.all(Session) if session.id in held_in]
    whole: dict[str, Typed] = {}
    for _, transcript in transcripts(home, sessions, progress):
        whole |= _in_turns(transcript.turns, wanted)
    ordered = sorted(events, key=lambda event: (event.ts, event.order, event.id))
    return _with_resends([whole.get(e.id) or Typed(e, e.text, _notes(e.text)) for e in ordered])


def _in_turns(turns: Sequence[Turn], wanted: Mapping[str, Event]) -> dict[str, Typed]:
    found = {}
    for turn in turns:
        if (prompt := turn.prompt) and prompt.id in wanted:
            did_nothing = prompt.via != "history" and not (turn.steps or turn.reply)
            text, notes = both_ends(prompt.text, PROMPT_LIMIT), _notes(prompt.text, prompt.command)
            found[prompt.id] = Typed(wanted[prompt.id], text, notes, did_nothing or turn.interrupted or turn.rewound)
    return found


def _notes(text: str, command: str = "") -> tuple[str, ...]:
    notes = ["screenshot"] if _SCREENSHOT.search(text) else []
    if command:
        notes.append(f"given to /{excerpt(command.lstrip('/'), COMMAND_LIMIT)}")
    return tuple(notes)


def _with_resends(prompts: Sequence[Typed]) -> list[Typed]:
    latest: dict[str, Typed] = {}
    marked = []
    for prompt in prompts:
        opening = prompt.text[:OPENING]
        if (earlier := latest.get(opening)) and _sends_again(prompt, earlier):
            prompt = replace(prompt, notes=(*prompt.notes, "resend"), resends=earlier.resends or earlier.event.id)
        latest[opening] = prompt
        marked.append(prompt)
    return marked


def _sends_again(prompt: Typed, earlier: Typed) -> bool:
    """It follows soon, and either the earlier one got no answer or the two are one long text, pasted twice."""
    times = (prompt.event.ts, earlier.event.ts)
    if not all(times) or moment(prompt.event.ts) - moment(earlier.event.ts) > RESEND_WITHIN:
        return False
    pasted = prompt.text == earlier.text and len(prompt.text) > OPENING
    return earlier.unanswered or pasted
