"""Has a model label the ledger's prompts, each with the turn before it."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.detect.labelling.by_model import QUESTION, label_of, labeller, likelihood, remembered, shown
from limbic_tui.history.events import store
from limbic_tui.history.transcripts import transcripts
from limbic_tui.model.clock import moment
from limbic_tui.model.event import Event, Label
from limbic_tui.model.session import Session
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item
from limbic_tui.oracle.setup import forget
from limbic_tui.store.home import Home

HALF_LIFE_DAYS = 30  # a sure correction from a month ago ranks with an even chance from today
FLOOR = 0.05  # the local model misses some, so among unlikely prompts the newest go first


class CloseReading(Struct, frozen=True):
    prompts: int
    labelled: int  # in this run
    changed: int  # of those, how many differ from the local label
    left: int  # still with no label from this model


def read_closely(
    home: Home, oracle: Oracle, project: str | None = None, events: Sequence[Event] | None = None
) -> CloseReading:
    """Has a model label these prompts, or all of a project or of the ledger.

    The labels go in `Event.oracle`. A dry run stores nothing.
    """
    wanted = home.ledger.all(Event) if events is None else events
    prompts = [event for event in wanted if event.kind == "prompt" and project in (None, event.project)]
    by = labeller(oracle.model)
    unread = [event for event in prompts if not (event.oracle and event.oracle.by == by)]
    oracle.count_hits(len(prompts) - len(unread))
    labels = opinions(home, oracle, unread)
    if oracle.dry_run or not labels:
        return CloseReading(len(prompts), 0, 0, len(unread))
    with home.lock():  # read again, since a replay or the person may have changed them during the calls
        fresh = [replace(e, oracle=labels[e.id]) for e in home.ledger.all(Event) if e.id in labels]
        store(home, fresh)
    if gone := labels.keys() - {event.id for event in fresh}:
        forget(home, gone)
    changed = sum(not e.local or e.local.name != labels[e.id].name for e in fresh)
    return CloseReading(len(prompts), len(fresh), changed, len(unread) - len(labels))


def opinions(home: Home, oracle: Oracle, events: Sequence[Event], repeat: int = 0) -> dict[str, Label]:
    """The model's label for each event that it answered. Each `repeat` is asked, and cached, on its own."""
    if not events:
        return {}
    bare = {event.id: Item(f"{event.id}#{repeat}" if repeat else event.id, events=(event.id,)) for event in events}
    known = oracle.known(QUESTION, list(bare.values()))
    oracle.count_hits(len(known))
    asked = _with_context(home, oracle, [event for event in events if bare[event.id].id not in known], bare)
    answers = known | oracle.ask(QUESTION, asked)
    return {id: label_of(answers[item.id], oracle.model) for id, item in bare.items() if item.id in answers}


def _with_context(home: Home, oracle: Oracle, events: Sequence[Event], bare: dict[str, Item]) -> list[Item]:
    """Newest session first, each in its own order."""
    if not events:
        return []
    sessions: dict[str, list[Event]] = defaultdict(list)
    for event in sorted(events, key=lambda event: (event.ts, event.id), reverse=True):
        sessions[event.session].append(event)
    stored = [session for session in home.ledger.all(Session) if session.id in sessions]
    context = {id: data for _, read in transcripts(home, stored, oracle.progress) for id, data in shown(read)}
    newest = max(moment(event.ts) for event in events)

    def item(number: int, event: Event) -> Item:
        days = (newest - moment(event.ts)).total_seconds() / 86_400
        priority = (FLOOR + likelihood(event)) / (1 + days / HALF_LIFE_DAYS)
        data = {"session": number, **(context.get(event.id) or remembered(event))}
        return replace(bare[event.id], data=data, priority=priority)

    return [
        item(number, event)
        for number, group in enumerate(sessions.values(), 1)
        for event in sorted(group, key=lambda event: (event.order, event.ts))
    ]
