"""Gathers the records of transcripts, counting each prompt once, and stores them in batches."""

from collections import defaultdict
from itertools import zip_longest

from msgspec.structs import replace

from limbic_tui.agents.predecessor import PREFIX
from limbic_tui.history import projects
from limbic_tui.history.events import set_labels, store
from limbic_tui.history.projects import Where, project_at
from limbic_tui.history.sources.context_free import hand_over, heirs, widened
from limbic_tui.history.transcripts import Sieve, context_free, read, read_again
from limbic_tui.memory.follow_up import unstored
from limbic_tui.model.event import Event
from limbic_tui.model.project import Project
from limbic_tui.model.record import Record
from limbic_tui.model.session import Session
from limbic_tui.model.transcript import Reading, Source, Transcript
from limbic_tui.replay.stages.read_ahead import ReadAhead
from limbic_tui.replay.stages.records import Records, context_of, location_of, records_of
from limbic_tui.store.home import Home
from limbic_tui.store.journal import LabelChange
from limbic_tui.store.ledger import month_of


class Batch:
    """The records that wait to be stored, and the replay's totals. Only `flush` writes them, under the lock."""

    def __init__(self, home: Home, only: str | None = None) -> None:
        self.home = home = Home(home.env, home.now)  # with its own decoded tables, which `flush` lets go of
        self.context = context_of(home)
        self.sieve = Sieve(home)
        self.sessions: set[str] = set()
        self.headless: set[str] = set()
        self.prompts = self.corrections = self.prompts_seen = 0
        self.events: list[Event] = []
        self._others: list[Record] = []
        self._only = only
        self._known = {session.id: session for session in home.ledger.all(Session)}
        self._projects: dict[Where, Project] = {}
        self._kept: set[Where] = set()
        self._spans: dict[str, list[tuple[str, str]]] | None = None
        self._superseded: list[tuple[list[Event], list[Event]]] = []  # bare prompts, and their replacements
        self._examples = [event for event in self.context.taught if event.kind == "example"]

    def add_source(self, source: Source, ahead: ReadAhead | None = None) -> tuple[Reading, bool]:
        """Adds the records of a source. Returns what was read, and False if a project in it was skipped."""
        if ahead and self._is_still_valid(ahead):
            reading, records = ahead.reading, ahead.records
        else:
            reading, records = read(source), []
        taken = [
            self._add_transcript(one, source.path, early) for one, early in zip_longest(reading.transcripts, records)
        ]
        self.sieve.set_aside += reading.set_aside
        return reading, all(taken)

    def flush(self) -> None:
        """Stores what waits. The person's labels and the rules' evidence move from bare prompts to the new events."""
        moves = {id: heir for bare, events in self._superseded for id, heir in heirs(bare, events).items()}
        bare = [old for bare, _ in self._superseded for old in bare]
        with self.home.lock():
            store(self.home, self.events, others=unstored(self.home, self._others))
        if bare:
            labelled = [(moves[old.id], old.person) for old in bare if old.person and old.id in moves]
            set_labels(self.home, [LabelChange(heir.id, heir.ts, None, label) for heir, label in labelled])
            hand_over(self.home, moves)
            store(self.home, [], without=bare)
        self.events, self._others, self._superseded = [], [], []
        self.home.ledger.release()

    def _is_still_valid(self, ahead: ReadAhead) -> bool:
        """Whether reading its source now, after all that came before, would give the same records."""
        earlier: set[str] = set()
        for outline, records in zip(ahead.reading.transcripts, ahead.records, strict=True):
            project, known = self._project(outline), self._known.get(outline.session)
            ids = [turn.prompt.id for turn in outline.turns if turn.prompt]
            if not (earlier.isdisjoint(ids) and self.sieve.passes(outline)):
                return False
            if records and project not in (None, records.session.project):
                return False
            if records and known and known.ts != records.session.ts:
                return False
            earlier.update(ids)
        return True

    def _add_transcript(self, transcript: Transcript, source: str, early: Records | None) -> bool:
        """Adds one transcript, unless its project is skipped. `early` is its records, if a worker has made them."""
        self.prompts_seen += sum(turn.prompt is not None for turn in transcript.turns)
        project = self._project(transcript)
        if project is None or self.sieve.forgotten.has_session(transcript.session):
            self.sieve.set_aside["forgotten sessions"] += 1
            return True
        if self._only not in (None, project):
            return False
        forks = () if early else self.sieve.reclaim(transcript)
        if records := early or self._records_of(transcript, project, source):
            self._add_records(records)
        for fork in sorted(self._known.keys() & forks):
            self._reread_fork(self._known[fork], transcript.session)
        return True

    def _reread_fork(self, fork: Session, parent: str) -> None:
        """Reads a fork again. It came before its parent, and so counted the parent's turns as its own."""
        found = [one for one in read_again(fork.agent, fork.source) if one.session == fork.id]
        self.events = [e for e in self.events if e.session != fork.id or not found]
        self._others = [r for r in self._others if r.session != fork.id or not found]
        emptied = replace(fork, prompts=0, steps=0) if found else fork
        self._known[fork.id] = replace(emptied, parent=parent)
        self._others.append(self._known[fork.id])
        for one in found:
            if records := self._records_of(one, fork.project, fork.source):
                self._add_records(records)

    def _records_of(self, transcript: Transcript, project: str, source: str) -> Records | None:
        listed, known = context_free(transcript), self._known.get(transcript.session)
        transcript = self._uncovered(transcript, project) if listed else self.sieve.sift(transcript)
        return records_of(transcript, project, "" if listed else source, self.context, known.ts if known else "")

    def _add_records(self, records: Records) -> None:
        session, events = records.session, records.events
        known = self._known.get(session.id)
        if known and (not session.source or _holds_more(known, session)):
            # A list of prompts, a partial copy or a file that shrank adds what is new and takes nothing away.
            fresh = [e for e in events if e.kind == "prompt" and e.id not in self.sieve.owners(e.ts)]
            events = [replace(event, order=known.prompts + known.steps + event.order) for event in fresh]
            if not events:
                return
            session = replace(known, prompts=known.prompts + len(events))
        else:
            self._others += records.others
            if bare := self._replaced_by(session, events):
                self._superseded.append((bare, events))
        self._known[session.id] = session
        self._others.append(session)
        self.events += events
        self._count(session, events)

    def _count(self, session: Session, events: list[Event]) -> None:
        self.sessions.add(session.id)
        if session.headless:
            self.headless.add(session.id)
        for event in events:
            owners = self.sieve.owners(event.ts)
            if event.kind == "prompt" and event.id not in owners:
                owners[event.id] = session.id
                self.prompts += event.typed
                self.corrections += event.corrective

    def _project(self, transcript: Transcript) -> str | None:
        """The id of its project, or None if that was forgotten. A new one is stored at once, so that replays agree."""
        key, barred = location_of(transcript, self.context.located), self.sieve.forgotten.has_place
        if key not in self._projects or (key not in self._kept and not barred(self._projects[key], transcript.started)):
            with self.home.lock():
                places = projects.places(self.home)
                self._projects[key] = places.projects.get(project_at(places, key), Project(""))
                if not barred(self._projects[key], transcript.started):
                    projects.keep(self.home, places)
                    self._kept.add(key)
        if barred(self._projects[key], transcript.started):
            return None
        known = self._known.get(transcript.session)  # its folder may hold another repository by now
        return known.project if known and known.source and known.project else self._projects[key].id

    def _uncovered(self, transcript: Transcript, project: str) -> Transcript:
        """Of a client's list of prompts, those that no transcript has covered."""
        if self._spans is None:
            self._spans = defaultdict(list)
            for session in self._known.values():
                if session.source:
                    self._spans[session.project].append(widened(session.ts, session.ended))
        own = self._known.get(transcript.session)
        spans: list[tuple[str, str]] = [("", widened(own.ts, own.ended).end)] if own and own.source else []
        if not own and transcript.session.startswith("history"):  # the list names no session, so go by the time
            spans = self._spans[project]
        months = {month_of(turn.ts) for turn in transcript.turns}
        inherited = (e for month in months for e in self.sieve.listed(month) if e.id.startswith(PREFIX))
        spans = [*spans, *(widened(event.ts, "") for event in inherited if event.project == project)]
        forgotten = self.sieve.forgotten
        turns = [
            turn
            for turn in transcript.turns
            if turn.prompt
            and not any(start <= turn.prompt.ts <= end for start, end in spans)
            and not (forgotten.has(turn.prompt.id) or forgotten.has_time(project, turn.prompt.ts))
        ]
        return replace(transcript, turns=turns)

    def _replaced_by(self, session: Session, events: list[Event]) -> list[Event]:
        """The prompts that were stored bare, without their context, and that this transcript now replaces."""
        start, end = widened(session.ts, session.ended)
        ids, times = {event.id for event in events}, {event.ts for event in events}
        stored = (e for month in {month_of(ts) for ts in (start, *times)} for e in self.sieve.listed(month))
        found = [e for e in stored if e.id not in ids and ((e.session == session.id and e.ts <= end) or e.ts in times)]
        words = heirs(found, events)  # a message in the queue may yet be withdrawn, and then has no other record
        found = [e for e in found if e.via == "history" or (e.session == session.id and e.id in words)]
        examples = heirs(self._examples, events)
        return [*found, *(example for example in self._examples if example.id in examples)]


def _holds_more(known: Session, session: Session) -> bool:
    """Whether the stored session came from a longer transcript than the one just read."""
    return bool(known.source) and known.prompts + known.steps > session.prompts + session.steps
