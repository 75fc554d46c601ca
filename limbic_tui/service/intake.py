"""Turns transcripts into records, and stores them in batches."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from limbic_tui.agents.predecessor import PREFIX
from limbic_tui.detect.events import events_of
from limbic_tui.detect.summary import session_of
from limbic_tui.measure.backtest import outcomes
from limbic_tui.model.event import Event
from limbic_tui.model.record import Record
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.model.transcript import Transcript
from limbic_tui.service import projects
from limbic_tui.service.copies import hand_over, heirs
from limbic_tui.service.digest import Sieve, context_free, widened
from limbic_tui.service.events import set_labels, store, taught
from limbic_tui.service.exposures import located
from limbic_tui.store.home import Home
from limbic_tui.store.journal import LabelChange
from limbic_tui.store.ledger import month_of


class Intake:
    """One replay's view of the ledger. The work is done outside the lock; only `flush` writes records."""

    def __init__(self, home: Home, only: str | None = None) -> None:
        self.home = home
        self.sieve = Sieve(home)
        self.sessions: set[str] = set()
        self.headless: set[str] = set()
        self.prompts = self.corrections = self.prompts_seen = 0
        self.events: list[Event] = []
        self._others: list[Record] = []
        self._only = only
        self._known = {session.id: session for session in home.ledger.all(Session)}
        self._rules: list[Rule] = [r for r in home.rules.all() if r.check and r.status not in ("rejected", "retired")]
        self._taught = taught(home)
        self._located = located(home)
        self._projects: dict[tuple[str, str, str, bool], str] = {}
        self._spans: dict[str, list[tuple[str, str]]] | None = None
        self._superseded: list[tuple[list[Event], list[Event]]] = []  # copies, and the events that replace them
        self._examples = [event for event in self._taught if event.kind == "example"]

    def take(self, transcript: Transcript, source: str) -> bool:
        """False if it belongs to a project that this replay leaves alone."""
        self.prompts_seen += sum(turn.prompt is not None for turn in transcript.turns)
        project = self._project(transcript)
        if project is None or self.sieve.forgotten.has_session(transcript.session):
            self.sieve.set_aside["forgotten sessions"] += 1
            return True
        if self._only not in (None, project):
            return False
        listed = context_free(transcript)
        transcript = self._unread(transcript, project) if listed else self.sieve.sift(transcript)
        if any(turn.prompt or turn.steps or turn.reply for turn in transcript.turns):
            self._digest(transcript, project, source, listed)
        return True

    def flush(self) -> None:
        moves = {id: heir for copies, events in self._superseded for id, heir in heirs(copies, events).items()}
        copies = [copy for copies, _ in self._superseded for copy in copies]
        store(self.home, self.events, others=self._others)
        if copies:
            labelled = [(moves[copy.id], copy.person) for copy in copies if copy.person and copy.id in moves]
            set_labels(self.home, [LabelChange(heir.id, heir.ts, None, label) for heir, label in labelled])
            hand_over(self.home, moves)
            store(self.home, [], without=copies)
        self.events, self._others, self._superseded = [], [], []

    def _digest(self, transcript: Transcript, project: str, source: str, listed: bool) -> None:
        session = session_of(transcript, project, "" if listed else source)
        known = self._known.get(session.id)
        events = events_of(transcript, project, self._taught)
        if known and (listed or _holds_more(known, session)):
            # A list of prompts, a partial copy or a file that shrank adds what is new and takes nothing away.
            fresh = [e for e in events if e.kind == "prompt" and e.id not in self.sieve.owners(e.ts)]
            events = [replace(event, order=known.prompts + known.steps + event.order) for event in fresh]
            if not events:
                return
            session = replace(known, prompts=known.prompts + len(events))
        else:
            session = replace(session, ts=known.ts) if known else session
            self._others += self._derived(transcript, session)
            if copies := self._copies(session, events):
                self._superseded.append((copies, events))
        self._known[session.id] = session
        self._others.append(session)
        self.events += events
        self._count(session, events)

    def _derived(self, transcript: Transcript, session: Session) -> Iterator[Record]:
        """What else is kept of a transcript, so that it outlives the file."""
        yield from outcomes(transcript, session, self._rules)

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
        root, remote = self._located.get(transcript.session, ("", ""))
        key = (transcript.cwd, root, remote or transcript.remote, bool(transcript.branch))
        if key not in self._projects:
            with self.home.lock():
                places = projects.places(self.home)
                id = places.project_of(key[0], root=key[1], remote=key[2], repository=key[3])
                if self.sieve.forgotten.has_place(id, key[2], transcript.started):
                    return None
                projects.keep(self.home, places)
            self._projects[key] = id
        id = self._projects[key]
        return None if self.sieve.forgotten.has_place(id, key[2], transcript.started) else id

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
