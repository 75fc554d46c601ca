"""Gets transcripts from the agents' files, with each row counted once and nothing that was forgotten."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.agents import AGENTS
from limbic_tui.model.clock import moment, stamp
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.session import Session
from limbic_tui.model.transcript import Reading, Source, Transcript, Turn
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import month_of

# A client lists a prompt a moment before or after its transcript has it.
SLACK = timedelta(seconds=5)


def widened(start: str, end: str) -> tuple[str, str]:
    return stamp(moment(start) - SLACK), stamp(moment(end or start) + SLACK)


def context_free(transcript: Transcript) -> bool:
    """Whether it was pieced together from a client's list of prompts."""
    return any(turn.prompt and turn.prompt.via == "history" for turn in transcript.turns)


def read(source: Source) -> Reading:
    return next(agent for agent in AGENTS if source.agent == agent.NAME).read(source)


class Sieve:
    """Takes out of a transcript what belongs to another session and what was forgotten, and counts both."""

    def __init__(self, home: Home) -> None:
        self._ledger = home.ledger
        self._owners: dict[str, dict[str, str]] = {}
        self._listed: dict[str, list[Event]] = {}
        self.forgotten = read_forgotten(home)
        self.set_aside: Counter[str] = Counter()

    def owners(self, ts: str) -> dict[str, str]:
        """The session of each stored prompt near a time. A copied row keeps its time, so one month is enough."""
        month = month_of(ts)
        if month not in self._owners:
            self._owners[month] = {e.id: e.session for e in self._ledger.month(Event, month) if e.kind == "prompt"}
        return self._owners[month]

    def listed(self, month: str) -> list[Event]:
        """The events of a month that may lack an id of their own: from a list of prompts, or from the queue."""
        if month not in self._listed:
            self._listed[month] = [e for e in self._ledger.month(Event, month) if e.via in ("history", "queued")]
        return self._listed[month]

    def passes(self, transcript: Transcript) -> bool:
        """Whether `sift` would take nothing out."""
        return all(
            self._owner(turn) in (None, transcript.session) and not self.forgotten.has(turn.prompt.id)
            for turn in transcript.turns
            if turn.prompt
        )

    def sift(self, transcript: Transcript) -> Transcript:
        """A fork copies the start of its parent, so all up to the last copied prompt is the parent's."""
        owners = [self._owner(turn) or transcript.session for turn in transcript.turns]
        last = max((i for i, owner in enumerate(owners) if owner != transcript.session), default=-1)
        turns = []
        for i, turn in enumerate(transcript.turns):
            if owners[i] != transcript.session:
                self.set_aside["copies in forked or resumed sessions"] += 1
            elif turn.prompt and self.forgotten.has(turn.prompt.id):
                self.set_aside["forgotten prompts"] += 1
                turns.append(replace(turn, prompt=None))
            elif i > last or turn.prompt:
                turns.append(turn)
        if last < 0:
            return replace(transcript, turns=turns)
        started = next((turn.ts for turn in turns if turn.ts), transcript.started)
        return replace(transcript, turns=turns, parent=transcript.parent or owners[last], started=started)

    def _owner(self, turn: Turn) -> str | None:
        return self.owners(turn.prompt.ts).get(turn.prompt.id) if turn.prompt else None


def transcripts(
    home: Home, sessions: Iterable[Session], progress: Progress | None = None
) -> Iterator[tuple[Session, Transcript]]:
    """Read sessions again, in the order given. One whose file is gone is passed over."""
    by_source: dict[tuple[str, str], dict[str, Session]] = defaultdict(dict)
    for session in sessions:
        by_source[session.agent, session.source][session.id] = session
    sieve = Sieve(home)
    agents = {agent.NAME: agent for agent in AGENTS}
    for done, ((agent, path), wanted) in enumerate(by_source.items()):
        if progress:
            if progress.cancelled:
                return
            progress.report("Reading transcripts", done, len(by_source))
        try:
            source = agents[agent].source_of(Path(path)) if path and agent in agents else None
            found = read(source).transcripts if source else []
        except OSError:
            continue
        yield from ((wanted[t.session], sieve.sift(t)) for t in found if t.session in wanted)
