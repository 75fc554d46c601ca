"""Has a model read the unread prompts part by part. Each part is sent with what the earlier ones gave."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from limbic_tui.agents import instructions
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.oracle import setup
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item
from limbic_tui.propose.by_model import cards, findings
from limbic_tui.propose.by_model.findings import Repeat
from limbic_tui.propose.by_model.parts import (
    LENGTHS,
    PROMPTS_A_CALL,
    Background,
    Part,
    even_size,
    in_reading_order,
    item_of,
    part_of,
)
from limbic_tui.propose.by_model.prompts import Typed, typed_prompts
from limbic_tui.propose.by_model.question import QUESTION
from limbic_tui.propose.by_model.verify import is_usable, verified
from limbic_tui.store.home import Home
from limbic_tui.text.remarks import conversations

FEWEST_A_CALL = 25  # prompts; in fewer, a model can see little repeat
SHRINK = 4  # a part that got no usable answer is tried again in parts this many times smaller


def read_for_repeats(home: Home, oracle: Oracle, claude_md: Path | None = None) -> Iterator[list[Repeat]]:
    """The repeats of each part once they are stored, the newest prompts first.

    It ends at a cap, a failure or a cancellation, and the next run goes on from there. A dry run yields nothing.
    """
    events = {event.id: event for event in home.ledger.all(Event) if event.kind == "prompt" and event.text}
    found = findings.findings_of(home, oracle.model)
    unread = [event for event in events.values() if event.id not in found.read]
    if not unread:
        return
    sessions = {session.id: session for session in home.ledger.all(Session)}
    roots, words = conversations(sessions), _project_words(home, list(sessions.values()), claude_md)
    waiting, most = in_reading_order(typed_prompts(home, unread, oracle.progress)), PROMPTS_A_CALL
    while waiting and not (oracle.progress.cancelled or oracle.report().stopped):
        known = cards.known(found, home.rules.all(), events, room=oracle.input_limit // 2)  # a sixth of a call
        part, item = _next_part(oracle, waiting, most, Background(known, roots, len(events)))
        stage = f"{QUESTION.stage} ({count(len(waiting), 'prompt')} left)"
        repeats = _ask(oracle, stage, item, part, words)
        size = len(part.event_ids)
        waiting, asked = waiting[:-size], waiting[-size:]
        if repeats is not None and not oracle.dry_run:
            found = findings.add(home, oracle.model, part.event_ids, repeats)
            if gone := events.keys() - home.ledger.ids(Event):  # forgotten during the call
                setup.forget(home, gone)
                waiting = [prompt for prompt in waiting if prompt.event.id not in gone]
            yield repeats
        elif size > FEWEST_A_CALL and not oracle.dry_run:  # it goes last, so that one bad prompt holds no other up
            waiting, most = [*asked, *waiting], max(size // SHRINK, FEWEST_A_CALL)


def _next_part(oracle: Oracle, waiting: Sequence[Typed], most: int, background: Background) -> tuple[Part, Item]:
    """The last of the waiting prompts, as many and as whole as the model's limit and the cost cap allow."""
    while True:
        size = even_size(len(waiting), most)
        part = part_of(waiting[-size:], background)
        for length in LENGTHS:
            item = item_of(part, background.conversations, length)
            if oracle.fits(QUESTION, item):
                return part, item
        if size <= FEWEST_A_CALL:
            return part, item
        most = size * 3 // 4


def _ask(oracle: Oracle, stage: str, item: Item, part: Part, project_words: str) -> list[Repeat] | None:
    """The part's verified repeats, or None if no usable answer came."""
    answers = oracle.ask(replace(QUESTION, stage=stage), [item], valid=lambda _, answer: is_usable(answer, part))
    return verified(answers[item.id], part, project_words) if answers else None


def _project_words(home: Home, sessions: Sequence[Session], claude_md: Path | None) -> str:
    """The commands that ran, the files that were edited and the instruction files. None of this is sent."""
    projects = sorted({session.project for session in sessions})
    files = {file.path: file.text for folder in ("", *projects) for file in instructions.find(folder, home.env)}
    given = [instructions.read(str(claude_md))] if claude_md else []
    used = {name for session in sessions for name in (*session.commands, *session.edited)}
    return "\n".join([*projects, *used, *files.values(), *given])
