"""Turns one transcript into its records. Nothing here knows of other transcripts, so a worker process can do it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.json import Decoder, decode, encode
from msgspec.structs import replace

from limbic_tui.detect.episodes import episodes
from limbic_tui.detect.events import events_of
from limbic_tui.detect.summary import session_of
from limbic_tui.history.events import taught
from limbic_tui.history.projects import Where
from limbic_tui.history.session_files import Located, located
from limbic_tui.insight.course.reading import course_of
from limbic_tui.measure.firing.transcript import outcomes
from limbic_tui.memory.capturing.statements import capture
from limbic_tui.model.event import Event
from limbic_tui.model.record import Record
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.model.transcript import Transcript
from limbic_tui.store.home import Home

_SESSION_AND_EVENTS = Decoder(tuple[Session, list[Event]])


class Context(Struct, frozen=True):
    """What `records_of` needs from the home. It is read once for a replay."""

    rules: list[Rule]
    taught: list[Event]
    located: Located


class Records(Struct, frozen=True):
    """All that the ledger keeps of one transcript."""

    session: Session
    events: list[Event]
    others: list[Record]

    def __reduce__(self) -> tuple[Callable[..., "Records"], tuple[object, ...]]:
        """Pickles the records as JSON. Plain pickling would copy their defaults, which the ledger then writes out."""
        others = [(type(record), encode(record)) for record in self.others]
        return _unpickle, (encode((self.session, self.events)), others)


def _unpickle(own: bytes, others: list[tuple[type[Record], bytes]]) -> Records:
    session, events = _SESSION_AND_EVENTS.decode(own)
    return Records(session, events, [decode(data, type=kind) for kind, data in others])


def context_of(home: Home) -> Context:
    rules = [rule for rule in home.rules.all() if rule.check and rule.status not in ("rejected", "retired")]
    return Context(rules, taught(home), located(home))


def location_of(transcript: Transcript, seen: Located) -> Where:
    """`seen` is where the hook saw sessions begin."""
    root, remote = seen.get(transcript.session, ("", ""))
    return Where(transcript.cwd, root, remote or transcript.remote, bool(transcript.branch))


def records_of(transcript: Transcript, project: str, source: str, context: Context, ts: str = "") -> Records | None:
    """The transcript's records, or None if nothing happened in it.

    A client's list of prompts has no `source`. `ts` is the session's start, if it was stored before.
    """
    if not any(turn.prompt or turn.steps or turn.reply for turn in transcript.turns):
        return None
    session = session_of(transcript, project, source)
    session = replace(session, ts=ts) if ts else session
    events = events_of(transcript, project, context.taught)
    mended = episodes(transcript)
    others: list[Record] = [*outcomes(transcript, session, context.rules)]
    others += [course_of(transcript, session, mended)] if source else []
    return Records(session, events, [*others, *capture(transcript, project, events, mended=mended)])
