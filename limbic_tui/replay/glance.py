"""Stores the latest prompts of a long history ahead of its first replay, so that the first cards need not wait.

Nothing else is kept of their transcripts, and none is marked as read. The replay takes no notice of these provisional
events and writes over them, so it ends with the ledger that it would have had without them.
"""

from contextlib import closing
from functools import partial

from msgspec.structs import replace

from limbic_tui.detect.events import events_of
from limbic_tui.history import projects
from limbic_tui.history.events import store
from limbic_tui.history.projects import Where, project_at
from limbic_tui.history.session_files import Located, located
from limbic_tui.history.transcripts import read_again
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.transcript import Source
from limbic_tui.replay.stages.read_ahead import in_workers, is_long
from limbic_tui.replay.stages.records import location_of
from limbic_tui.replay.stages.sources import find_sources, in_reading_order, is_prompt_list
from limbic_tui.store.cursors import advance, cursors
from limbic_tui.store.forgotten import Forgotten, read_forgotten
from limbic_tui.store.home import Home

# More than most histories hold, so that most first cards have their whole counts. It bounds the wait in the others.
MOST_PROMPTS = 2500

Prompts = tuple[Where, list[Event]]  # of one session


def glance(home: Home, progress: Progress) -> bool:
    """Whether it stored any. It leaves alone a history that is soon read, and a home that has read or forgotten any."""
    if cursors(home).last or home.ledger.months() or read_forgotten(home) != Forgotten():
        return False
    sources = [each.source for each in in_reading_order(find_sources(home)) if not is_prompt_list(each.source)]
    if not is_long(sources):
        return False
    # Nobody types to a subagent.
    found = _latest([replace(source, parts=()) for source in reversed(sources)], located(home), progress)
    if progress.cancelled or not found:
        return False
    with home.lock():
        if cursors(home).last:  # a hook's replay has begun meanwhile
            return False
        advance(home, {}, unfinished=True)
        store(home, _placed(home, found))
    return True


def _latest(sources: list[Source], seen: Located, progress: Progress) -> list[Prompts]:
    """From the first of these sources, until there are enough."""
    found: list[Prompts] = []
    count = 0
    with closing(in_workers(partial(_prompts_in_each, seen), sources)) as results:
        for source, early in zip(sources, results, strict=True):
            progress.report("Reading the latest prompts", count, MOST_PROMPTS)
            if progress.cancelled or count >= MOST_PROMPTS:
                break
            sessions = _prompts_in(seen, source) if early is None else early
            found += sessions
            count += sum(len(events) for _, events in sessions)
    return found


def _prompts_in_each(seen: Located, sources: list[Source]) -> list[list[Prompts]]:
    return [_prompts_in(seen, source) for source in sources]


def _prompts_in(seen: Located, source: Source) -> list[Prompts]:
    found = [
        (location_of(transcript, seen), [event for event in events_of(transcript, "") if event.kind == "prompt"])
        for transcript in read_again(source.agent, source.path, source)
    ]
    return [(where, events) for where, events in found if events]


def _placed(home: Home, newest_first: list[Prompts]) -> list[Event]:
    """Each prompt in its project. One that a fork copied goes to the older session."""
    places, placed = projects.places(home), dict[str, Event]()
    for where, events in reversed(newest_first):
        project = project_at(places, where)
        for event in events:
            placed.setdefault(event.id, replace(event, project=project, provisional=True))
    projects.keep(home, places)
    return list(placed.values())
