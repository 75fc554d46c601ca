"""What the person had limbic forget, kept as hashes so that nothing brings it back."""

import hashlib
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from limbic_tui.model.clock import after
from limbic_tui.model.memory import Memory
from limbic_tui.model.project import Identity, Project, project_name
from limbic_tui.model.record import Record
from limbic_tui.store.home import Home

HASH_LENGTH = 20  # hex digits; stored hashes depend on it
FOR_GOOD = "9999"  # later than every timestamp


def hashed(name: str) -> str:
    return hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:HASH_LENGTH]


class Bar(Struct, frozen=True, order=True):
    """The person had a project forgotten, or with `lifted` had it read again. It holds only hashes of names."""

    at: str
    project: Identity
    name: str = ""
    lifted: bool = False
    since: str = ""  # when it was lifted by this clock. `at` only orders, and is later if another clock was ahead


class Forgotten(Struct, dict=True):
    """All that was forgotten. It only grows, so those of two homes are joined with `|`.

    `spans` holds (hash of a project, from, to), for copies of forgotten prompts that come with no id of their own.
    `copies` holds (hash of the words, from, to) for such a copy that was itself forgotten, to know its original by.
    """

    records: set[str] = field(default_factory=set)
    sessions: set[str] = field(default_factory=set)
    bars: set[Bar] = field(default_factory=set)
    spans: set[tuple[str, str, str]] = field(default_factory=set)
    copies: set[tuple[str, str, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.among(())

    def among(self, projects: Iterable[Project]) -> "Forgotten":
        """Say which repository each project id stands for. Any other id is taken for a plain folder."""
        self._projects = {project.id: project for project in projects}
        self._until: dict[Project, str] = {}
        return self

    def has(self, id: str) -> bool:
        return bool(self.records) and hashed(id) in self.records

    def has_session(self, session: str) -> bool:
        return bool(self.sessions) and hashed(session) in self.sessions

    def has_project(self, id: str, ts: str) -> bool:
        return bool(self.bars) and self.has_place(self._projects.get(id) or Project(id), ts)

    def has_place(self, project: Project, ts: str) -> bool:
        return bool(self.bars) and ts < self.until(project)

    def until(self, project: Project) -> str:
        """The time up to which a project is forgotten. The person's last word on it stands, from whichever machine."""
        if project not in self._until:
            self._until[project] = self._barred_until(_hashed_identity(project))
        return self._until[project]

    def bar(self, project: Project, now: str) -> None:
        self._overrule(Bar(now, _hashed_identity(project), hashed(project_name(project.id))))

    def barred(self, projects: Iterable[Project], name: str, now: str) -> list[Identity]:
        """Those of these projects that are not being read now. Failing that, the forgotten ones of this name."""
        for some in (map(_hashed_identity, projects), (bar.project for bar in self.bars if bar.name == hashed(name))):
            if found := [each for each in some if self._barred_until(each) > now]:
                return found
        return []

    def lift(self, project: Identity, now: str) -> None:
        self._overrule(Bar(now, project, lifted=True, since=now))

    def has_time(self, project: str, ts: str) -> bool:
        name = hashed(project) if self.spans else ""
        return any(place == name and start <= ts <= end for place, start, end in self.spans)

    def copied_at(self, ts: str) -> set[str]:
        return {words for words, start, end in self.copies if start <= ts <= end}

    def covers(self, record: Record) -> bool:
        return self.has(record.id) or self.has_session(record.session) or self.has_project(record.project, record.born)

    def reaches(self, record: Record) -> bool:
        """Whether a record was forgotten or, for a memory, anything that it was taken from."""
        return self.covers(record) or (isinstance(record, Memory) and any(map(self.has, record.sources)))

    def __or__(self, other: "Forgotten") -> "Forgotten":
        return Forgotten(*(ours | theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))

    def _barred_until(self, project: Identity) -> str:
        about = (bar for bar in self.bars if bar.project.same(project))
        last = max(about, key=lambda bar: (bar.at, not bar.lifted, bar.since), default=None)
        if last is None:
            return ""
        return (last.since or last.at) if last.lifted else FOR_GOOD

    def _overrule(self, new: Bar) -> None:
        """Add a bar, dated after every earlier one on the project under any of its names, whatever the clocks say."""
        earlier = [bar for bar in self.bars if bar.project.same(new.project)]
        at = after(max((bar.at for bar in earlier), default=""), new.at)
        self.bars |= {replace(new, at=at, project=bar.project) for bar in (new, *earlier)}
        self._until.clear()


def _hashed_identity(project: Project) -> Identity:
    return Identity(*(frozenset(map(hashed, part)) for part in astuple(project.identity)))


def read_forgotten(home: Home) -> Forgotten:
    forgotten = home.load("forgotten", Forgotten, Forgotten(), vital=True)
    return forgotten.among(home.load("projects", list[Project], [])) if forgotten.bars else forgotten


def write_forgotten(home: Home, forgotten: Forgotten) -> None:
    home.save("forgotten", forgotten)
