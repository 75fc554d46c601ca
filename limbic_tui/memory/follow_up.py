"""Memory's part in replay: what a transcript adds, and what became of the memories that its agent was given."""

from collections.abc import Sequence, Set
from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from limbic_tui.core.hook_files.session import SessionFile, path_of
from limbic_tui.history.transcripts import transcripts
from limbic_tui.memory.capturing.usage import asks_limbic, used
from limbic_tui.memory.publish import publish_memories
from limbic_tui.memory.search.shelf import lesson
from limbic_tui.model.clock import moment, stamp, stamp_at
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.record import Record
from limbic_tui.model.session import Session
from limbic_tui.model.transcript import Transcript
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import month_of

ANSWERED = timedelta(seconds=60)  # from an agent's call to the record of it, a server's start included


def follow_up(home: Home, read: Set[str]) -> None:
    """Records which memories the agent used in the sessions that a replay has `read`.

    Only those that may have been given a memory are read a second time.
    """
    unclaimed = [each.ts for each in home.ledger.all(Recall) if not each.session]
    if unclaimed or home.config().recall:
        given = [
            session
            for session in home.ledger.all(Session)
            if session.id in read
            and (any(session.ts <= ts <= session.ended for ts in unclaimed) or _told(home, session.id))
        ]
        found = [each for session, own in transcripts(home, given) for each in _recalls(home, own, session.project)]
        with home.lock():
            said, forgotten = {old.id: old.used for old in home.ledger.all(Recall)}, read_forgotten(home)
            whole = (replace(new, used=tuple(dict.fromkeys((*said.get(new.id, ()), *new.used)))) for new in found)
            home.ledger.put(each for each in whole if not forgotten.covers(each))
    publish_memories(home)


def _told(home: Home, session: str) -> list[dict[str, Any]]:
    return SessionFile(path_of(str(home.path), session)).all("recalled")


def _recalls(home: Home, transcript: Transcript, project: str) -> list[Recall]:
    session = transcript.session
    given = [
        Recall(
            id=f"{session}:{line['at']}",
            ts=stamp_at(line["at"]),
            given=tuple(line["memories"]),
        )
        for line in _told(home, session)
    ]
    for step in filter(asks_limbic, transcript.steps()):
        until, near = stamp(moment(step.ts) + ANSWERED), home.ledger.month(Recall, month_of(step.ts))
        given += [each for each in near if step.ts <= each.ts <= until and each.session in ("", session)][:1]
    if not given:
        return []
    wanted = {id for each in given for id in each.given}
    known = {memory.id: memory for memory in home.ledger.all(Memory) if memory.id in wanted}
    if wanted - known.keys():
        known = {event.id: lesson(event) for event in home.ledger.all(Event) if event.id in wanted} | known
    return [
        replace(
            each,
            session=session,
            project=project,
            used=used((known[id] for id in each.given if id in known), transcript, each.ts),
            updated=transcript.ended,
        )
        for each in given
    ]


def unstored(home: Home, records: Sequence[Record]) -> list[Record]:
    """The records, less the memories that the ledger has: those may have been pinned, edited, merged or pruned."""
    found, forgotten, now = [each for each in records if isinstance(each, Memory)], read_forgotten(home), home.stamp()
    stored = {old.id for month in {month_of(new.ts) for new in found} for old in home.ledger.month(Memory, month)}
    fresh = (new for new in found if new.id not in stored and not forgotten.reaches(new))
    # With no `updated`, any change on another machine wins.
    return [*(each for each in records if not isinstance(each, Memory)), *(replace(new, kept=now) for new in fresh)]
