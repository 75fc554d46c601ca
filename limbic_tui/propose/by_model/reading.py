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
    Part,
    even_size,
    in_reading_order,
    item_of,
    part_of,
)
from limbic_tui.propose.by_model.prompts import typed_prompts
from limbic_tui.propose.by_model.question import QUESTION
from limbic_tui.propose.by_model.verify import is_usable, verified
from limbic_tui.store.home import Home
from limbic_tui.text.remarks import conversations

FEWEST_A_CALL = 25  # prompts; in fewer, a model can see little repeat
SHRINK = 4  # a part that got no usable answer is tried again at this fraction of its size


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
    waiting = in_reading_order(typed_prompts(home, unread, oracle.progress))
    most = PROMPTS_A_CALL
    while waiting and not oracle.progress.cancelled:
        size = even_size(len(waiting), most)
        part = part_of(waiting[-size:], cards.known(found, home.rules.all(), events), partial=size < len(events))
        items = (item_of(part, roots, length) for length in LENGTHS)
        item = next((each for each in items if oracle.fits(QUESTION, each)), None)
        if item is None and size > FEWEST_A_CALL:
            most = size * 3 // 4
            continue
        stage = f"{QUESTION.stage} ({count(len(waiting), 'prompt')} left)"
        repeats = _ask(oracle, stage, item or item_of(part, roots, LENGTHS[-1]), part, words)
        if repeats is not None and not oracle.dry_run:
            found = findings.add(home, oracle.model, part.event_ids, repeats)
            if gone := events.keys() - home.ledger.ids(Event):  # forgotten during the call
                setup.forget(home, gone)
                waiting[:-size] = [prompt for prompt in waiting[:-size] if prompt.event.id not in gone]
            yield repeats
        elif oracle.report().stopped:
            return
        elif not oracle.dry_run:
            if size <= FEWEST_A_CALL:
                return
            most = max(size // SHRINK, FEWEST_A_CALL)
            continue
        del waiting[-size:]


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
