"""What a view reads from: the home, the chosen project, and look-ups that last as long as the ledger is unchanged."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from threading import RLock
from typing import Any, NamedTuple, TypeVar

from limbic_tui.decide import rule_files
from limbic_tui.detect.scores import SessionScore, session_scores
from limbic_tui.history import records
from limbic_tui.model.event import Event
from limbic_tui.model.record import Record
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home

T = TypeVar("T")
R = TypeVar("R", bound=Record)


class _Kept(NamedTuple):
    stamp: object  # what the value was worked out from
    value: Any


class Data:
    """The home as the views read it. Call its methods only in a thread, since they may read the whole ledger."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.project: str | None = None
        self.warm = False  # the ledger has been read once, so a list may ask it for counts without holding itself up
        self._kept: dict[str, _Kept] = {}
        self._locks: dict[str, RLock] = {}

    def kept(self, name: str, compute: Callable[[], T], *also: object) -> T:
        """`compute()`, worked out again only when the ledger or `also` has changed."""
        with self._locks.setdefault(name, RLock()):
            stamp = (records.signature(self.home), also)
            if name not in self._kept or self._kept[name].stamp != stamp:
                self._kept[name] = _Kept(stamp, compute())
            value: T = self._kept[name].value
        return value

    def warm_up(self) -> None:
        self.sessions()
        self.warm = True

    def signature(self) -> object:
        """Changes whenever the ledger, a rule file or the progress of a replay does."""
        return records.signature(self.home), rule_files.signature(self.home), records.replay_unfinished(self.home)

    def covers(self, rule: Rule) -> bool:
        return self.project is None or rule.scope in (GLOBAL, self.project)

    def waiting(self) -> int:
        """The number of proposals in the Inbox, without the weaker ones."""
        rules = rule_files.all_rules(self.home)
        return sum(rule.status == "proposed" and not rule.weak and self.covers(rule) for rule in rules)

    def events(self) -> dict[str, Event]:
        return self.kept("events", lambda: {event.id: event for event in records.records(self.home, Event)})

    def find(self, ids: Iterable[str]) -> list[Event]:
        """Those of the events that are still in the ledger, newest first."""
        known = self.events()
        return sorted((known[id] for id in set(ids) if id in known), key=lambda e: (e.ts, e.order), reverse=True)

    def sessions(self) -> dict[str, Session]:
        return self.kept("sessions", lambda: {session.id: session for session in records.records(self.home, Session)})

    def timelines(self) -> dict[str, list[Event]]:
        """Each session's events, in order."""
        return self.kept(
            "timelines",
            lambda: {id: sorted(own, key=lambda e: (e.order, e.ts)) for id, own in self.by_session(Event).items()},
        )

    def by_session(self, kind: type[R]) -> dict[str, list[R]]:
        def group() -> dict[str, list[R]]:
            grouped = defaultdict(list)
            for record in records.records(self.home, kind):
                grouped[record.session].append(record)
            return dict(grouped)

        return self.kept(f"{kind.TABLE} by session", group)

    def scores(self) -> dict[str, SessionScore]:
        return self.kept("scores", lambda: session_scores(self.events().values()))
