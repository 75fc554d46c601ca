"""Turns transcripts into records, and stores them in batches."""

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
from limbic_tui.replay.stages.read_ahead import Draft
from limbic_tui.replay.stages.records import Distilled, distil, setting_of, where
from limbic_tui.store.home import Home
from limbic_tui.store.journal import LabelChange
from limbic_tui.store.ledger import month_of


class Intake:
    """One replay's view of the ledger. The work is done outside the lock; only `flush` writes records."""

    def __init__(self, home: Home, only: str | None = None) -> None:
        self.home = home = Home(home.env, home.now)  # with its own decoded tables, which `flush` lets go of
        self.setting = setting_of(home)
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
        self._superseded: list[tuple[list[Event], list[Event]]] = []  # copies, and the events that replace them
        self._examples = [event for event in self.setting.taught if event.kind == "example"]

    def read(self, source: Source, draft: Draft | None = None) -> tuple[Reading, bool]:
        """Takes in a source, from its draft if that stands. False if it has a project that this replay leaves alone."""
        if draft and self._stands(draft):
            reading, distilled = draft.reading, draft.distilled
        else:
            reading, distilled = read(source), []
        taken = [self._take(one, source.path, done) for one, done in zip_longest(reading.transcripts, distilled)]
        self.sieve.set_aside += reading.set_aside
        return reading, all(taken)

    def flush(self) -> None:
        moves = {id: heir for copies, events in self._superseded for id, heir in heirs(copies, events).items()}
        copies = [copy for copies, _ in self._superseded for copy in copies]
        with self.home.lock():
            store(self.home, self.events, others=unstored(self.home, self._others))
        if copies:
            labelled = [(moves[copy.id], copy.person) for copy in copies if copy.person and copy.id in moves]
            set_labels(self.home, [LabelChange(heir.id, heir.ts, None, label) for heir, label in labelled])
            hand_over(self.home, moves)
            store(self.home, [], without=copies)
        self.events, self._others, self._superseded = [], [], []
        self.home.ledger.release()

    def _stands(self, draft: Draft) -> bool:
        """Whether reading its source now, after all that came before, would give the same records."""
        earlier: set[str] = set()
        for outline, distilled in zip(draft.reading.transcripts, draft.distilled, strict=True):
            project, known = self._project(outline), self._known.get(outline.session)
            ids = [turn.prompt.id for turn in outline.turns if turn.prompt]
            if not (earlier.isdisjoint(ids) and self.sieve.passes(outline)):
                return False
            if distilled and project not in (None, distilled.session.project):
                return False
            if distilled and known and known.ts != distilled.session.ts:
                return False
            earlier.update(ids)
        return True

    def _take(self, transcript: Transcript, source: str, drafted: Distilled | None) -> bool:
        """With `drafted`, the transcript is only an outline."""
        self.prompts_seen += sum(turn.prompt is not None for turn in transcript.turns)
        project = self._project(transcript)
        if project is None or self.sieve.forgotten.has_session(transcript.session):
            self.sieve.set_aside["forgotten sessions"] += 1
            return True
        if self._only not in (None, project):
            return False
        forks = () if drafted else self.sieve.reclaim(transcript)
        if distilled := drafted or self._distil(transcript, project, source):
            self._add(distilled)
        for fork in sorted(self._known.keys() & forks):
            self._take_again(self._known[fork], transcript.session)
        return True

    def _take_again(self, fork: Session, parent: str) -> None:
        """A fork that was read before its parent has counted the parent's turns as its own."""
        found = [one for one in read_again(fork.agent, fork.source) if one.session == fork.id]
        self.events = [e for e in self.events if e.session != fork.id or not found]
        self._others = [r for r in self._others if r.session != fork.id or not found]
        emptied = replace(fork, prompts=0, steps=0) if found else fork
        self._known[fork.id] = replace(emptied, parent=parent)
        self._others.append(self._known[fork.id])
        for one in found:
            if distilled := self._distil(one, fork.project, fork.source):
                self._add(distilled)

    def _distil(self, transcript: Transcript, project: str, source: str) -> Distilled | None:
        listed, known = context_free(transcript), self._known.get(transcript.session)
        transcript = self._unread(transcript, project) if listed else self.sieve.sift(transcript)
        return distil(transcript, project, "" if listed else source, self.setting, known.ts if known else "")

    def _add(self, distilled: Distilled) -> None:
        session, events = distilled.session, distilled.events
        known = self._known.get(session.id)
        if known and (not session.source or _holds_more(known, session)):
            # A list of prompts, a partial copy or a file that shrank adds what is new and takes nothing away.
            fresh = [e for e in events if e.kind == "prompt" and e.id not in self.sieve.owners(e.ts)]
            events = [replace(event, order=known.prompts + known.steps + event.order) for event in fresh]
            if not events:
                return
            session = replace(known, prompts=known.prompts + len(events))
        else:
            self._others += distilled.others
            if copies := self._copies(session, events):
                self._superseded.append((copies, events))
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
        """None for a project that was forgotten. A new one is stored at once, so that two replays agree on its id."""
        key, barred = where(transcript, self.setting), self.sieve.forgotten.has_place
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

    def _unread(self, transcript: Transcript, project: str) -> Transcript:
        """Of a client's list of prompts, those that no transcript has covered."""
        if self._spans is None:
            self._spans = defaultdict(list)
            for session in self._known.values():
                if session.source:
                    self._spans[session.project].append(widened(session.ts, session.ended))
        own = self._known.get(transcript.session)
        spans = [("", widened(own.ts, own.ended)[1])] if own and own.source else []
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

    def _copies(self, session: Session, events: list[Event]) -> list[Event]:
        """Context-free prompts that were stored earlier, and that this transcript now has with their context."""
        start, end = widened(session.ts, session.ended)
        ids, times = {event.id for event in events}, {event.ts for event in events}
        stored = (e for month in {month_of(ts) for ts in (start, *times)} for e in self.sieve.listed(month))
        found = [e for e in stored if e.id not in ids and ((e.session == session.id and e.ts <= end) or e.ts in times)]
        words = heirs(found, events)  # a message in the queue may yet be withdrawn, and then has no other record
        found = [e for e in found if e.via == "history" or (e.session == session.id and e.id in words)]
        examples = heirs(self._examples, events)
        return [*found, *(example for example in self._examples if example.id in examples)]


def _holds_more(known: Session, session: Session) -> bool:
    return bool(known.source) and known.prompts + known.steps > session.prompts + session.steps
