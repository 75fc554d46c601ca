"""Reduces one transcript to its records. Nothing here knows of other transcripts, so a worker process can do it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.json import Decoder, decode, encode
from msgspec.structs import replace

from limbic_tui.detect.episodes import episodes
from limbic_tui.detect.events import events_of
from limbic_tui.detect.summary import session_of
from limbic_tui.history.events import taught
from limbic_tui.history.exposures import located
from limbic_tui.history.projects import Where
from limbic_tui.insight.course.reading import course_of
from limbic_tui.measure.firing.transcript import outcomes
from limbic_tui.memory.capturing.statements import capture
from limbic_tui.model.event import Event
from limbic_tui.model.record import Record
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.model.transcript import Transcript
from limbic_tui.store.home import Home

_OWN = Decoder(tuple[Session, list[Event]])


class Setting(Struct, frozen=True):
    """All that distilling needs from the home. It is read once for a replay."""

    rules: list[Rule]
    taught: list[Event]
    located: dict[str, tuple[str, str]]


class Distilled(Struct, frozen=True):
    session: Session
    events: list[Event]
    others: list[Record]

    def __reduce__(self) -> tuple[Callable[..., "Distilled"], tuple[object, ...]]:
        """Records travel as they are stored. Pickled, their defaults would be copies, which the ledger writes out."""
        others = [(type(record), encode(record)) for record in self.others]
        return _arrived, (encode((self.session, self.events)), others)


def _arrived(own: bytes, others: list[tuple[type[Record], bytes]]) -> Distilled:
    session, events = _OWN.decode(own)
    return Distilled(session, events, [decode(data, type=kind) for kind, data in others])


def setting_of(home: Home) -> Setting:
    rules = [rule for rule in home.rules.all() if rule.check and rule.status not in ("rejected", "retired")]
    return Setting(rules, taught(home), located(home))


def where(transcript: Transcript, setting: Setting) -> Where:
    root, remote = setting.located.get(transcript.session, ("", ""))
    return transcript.cwd, root, remote or transcript.remote, bool(transcript.branch)


def distil(transcript: Transcript, project: str, source: str, setting: Setting, ts: str = "") -> Distilled | None:
    """None if nothing happened in it. A list of prompts has no `source`. `ts` is the start as stored before."""
    if not any(turn.prompt or turn.steps or turn.reply for turn in transcript.turns):
        return None
    session = session_of(transcript, project, source)
    session = replace(session, ts=ts) if ts else session
    events = events_of(transcript, project, setting.taught)
    mended = episodes(transcript)
    others: list[Record] = [*outcomes(transcript, session, setting.rules)]
    others += [course_of(transcript, session, mended)] if source else []
    return Distilled(session, events, [*others, *capture(transcript, project, events, mended=mended)])
