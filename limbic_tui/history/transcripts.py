"""Gets transcripts from the agents' files, with each row counted once and nothing that was forgotten."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.agents import AGENTS
from limbic_tui.core.hook_files.session import SessionFile, path_of
from limbic_tui.history.sources.context_free import is_original
from limbic_tui.model.clock import stamp_at
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.session import Session
from limbic_tui.model.transcript import Prompt, Reading, Source, Transcript, Turn
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import month_of

# Finding one file's subagents lists its folder, so from this many files on, the whole history is listed once.
WORTH_LISTING = 50


def context_free(transcript: Transcript) -> bool:
    """Whether it was pieced together from a client's list of prompts."""
    return any(turn.prompt and turn.prompt.via == "history" for turn in transcript.turns)


def source_at(path: Path) -> Source | None:
    """The transcript at a path, whichever agent wrote it."""
    return next(filter(None, (agent.source_of(path.absolute()) for agent in AGENTS)), None)


def read(source: Source) -> Reading:
    return next(agent for agent in AGENTS if source.agent == agent.NAME).read(source)


def read_again(agent: str, path: str, source: Source | None = None) -> list[Transcript]:
    """What a stored session's file holds now; nothing if it is gone. `source` is its own, if that is at hand."""
    try:
        source = source or next((a.source_of(Path(path)) for a in AGENTS if path and agent == a.NAME), None)
        return read(source).transcripts if source else []
    except OSError:
        return []


class Sieve:
    """Takes out of a transcript what belongs to another session and what was forgotten, and counts both."""

    def __init__(self, home: Home) -> None:
        self._ledger = home.ledger
        self._home = str(home.path)
        self._forked: dict[str, str] = {}
        self._owners: dict[str, dict[str, str]] = {}
        self._listed: dict[str, list[Event]] = {}
        self.forgotten = read_forgotten(home)
        self.set_aside: Counter[str] = Counter()

    def owners(self, ts: str) -> dict[str, str]:
        """The session of each stored prompt near a time. A copied row keeps its time, so one month is enough."""
        month = month_of(ts)
        if month not in self._owners:
            self._owners[month] = {e.id: e.session for e in self._stored(month) if e.kind == "prompt"}
        return self._owners[month]

    def listed(self, month: str) -> list[Event]:
        """The events of a month that may lack an id of their own: from a list of prompts, or from the queue."""
        if month not in self._listed:
            self._listed[month] = [e for e in self._stored(month) if e.via in ("history", "queued")]
        return self._listed[month]

    def _stored(self, month: str) -> list[Event]:
        return [event for event in self._ledger.month(Event, month) if not event.provisional]

    def passes(self, transcript: Transcript) -> bool:
        """Whether `sift` would take nothing out."""
        return all(
            self._owner(turn) in (None, transcript.session)
            and not (self.forgotten.has(turn.prompt.id) or self.forgotten.copied_at(turn.prompt.ts))
            for turn in transcript.turns
            if turn.prompt
        )

    def reclaim(self, transcript: Transcript) -> set[str]:
        """Take back the prompts that forks hold only because they were read first, and name those forks."""
        forks = set()
        for prompt in (turn.prompt for turn in transcript.turns if turn.prompt):
            owners = self.owners(prompt.ts)
            owner = owners.get(prompt.id, transcript.session)
            if owner != transcript.session and self._forked_at(transcript.session) < prompt.ts <= self._forked_at(
                owner
            ):
                owners[prompt.id] = transcript.session
                forks.add(owner)
        return forks

    def _forked_at(self, session: str) -> str:
        """When the hook saw it begin as a fork, or "". Claude Code's files do not tell a fork from its parent."""
        if session not in self._forked:
            starts = SessionFile(path_of(self._home, session)).all("start")
            times = (stamp_at(start["at"]) for start in starts if start["source"] == "fork")
            self._forked[session] = next(times, "")
        return self._forked[session]

    def sift(self, transcript: Transcript) -> Transcript:
        """A fork copies the start of its parent, so all up to the last copied prompt is the parent's."""
        owners = [self._owner(turn) or transcript.session for turn in transcript.turns]
        last = max((i for i, owner in enumerate(owners) if owner != transcript.session), default=-1)
        turns = []
        for i, turn in enumerate(transcript.turns):
            if owners[i] != transcript.session:
                self.set_aside["copies in forked or resumed sessions"] += 1
            elif turn.prompt and self._is_forgotten(turn.prompt):
                self.set_aside["forgotten prompts"] += 1
                turns.append(replace(turn, prompt=None))
            elif i > last or turn.prompt:
                turns.append(turn)
        if last < 0:
            return replace(transcript, turns=turns)
        started = next((turn.ts for turn in turns if turn.ts), transcript.started)
        return replace(transcript, turns=turns, parent=transcript.parent or owners[last], started=started)

    def _is_forgotten(self, prompt: Prompt) -> bool:
        return self.forgotten.has(prompt.id) or is_original(self.forgotten, prompt.ts, prompt.text)

    def _owner(self, turn: Turn) -> str | None:
        return self.owners(turn.prompt.ts).get(turn.prompt.id) if turn.prompt else None


def transcripts(
    home: Home, sessions: Iterable[Session], progress: Progress | None = None
) -> Iterator[tuple[Session, Transcript]]:
    """Read sessions again, in the order given. One whose file is gone is passed over."""
    by_source: dict[tuple[str, str], dict[str, Session]] = defaultdict(dict)
    for session in sessions:
        by_source[session.agent, session.source][session.id] = session
    sieve, agents = Sieve(home), AGENTS if len(by_source) >= WORTH_LISTING else ()
    listed = {
        (each.agent, each.path): each for agent in agents for each in agent.sources(agent.history_folder(home.env))
    }
    for done, ((agent, path), wanted) in enumerate(by_source.items()):
        if progress:
            if progress.cancelled:
                return
            progress.report("Reading transcripts", done, len(by_source))
        found = read_again(agent, path, listed.get((agent, path)))
        yield from ((wanted[t.session], sieve.sift(t)) for t in found if t.session in wanted)
