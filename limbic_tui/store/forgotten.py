"""What the person had limbic forget, kept as hashes so that nothing brings it back."""

import hashlib

from msgspec import Struct, field

from limbic_tui.model.record import Record
from limbic_tui.store.home import Home

FOR_GOOD = "9999"  # later than every timestamp


def hashed(name: str) -> str:
    return hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:20]


class Forgotten(Struct):
    """`projects` maps the hash of a folder or remote to the time up to which its sessions are not read.

    `spans` holds (hash of a project, from, to), for copies of forgotten prompts that come with no id of their own.
    """

    records: set[str] = field(default_factory=set)
    sessions: set[str] = field(default_factory=set)
    projects: dict[str, str] = field(default_factory=dict)
    spans: set[tuple[str, str, str]] = field(default_factory=set)

    def has(self, id: str) -> bool:
        return bool(self.records) and hashed(id) in self.records

    def has_session(self, session: str) -> bool:
        return bool(self.sessions) and hashed(session) in self.sessions

    def has_project(self, name: str, ts: str) -> bool:
        return bool(self.projects) and ts < self.projects.get(hashed(name), "")

    def has_place(self, project: str, remote: str, ts: str) -> bool:
        return self.has_project(project, ts) or (bool(remote) and self.has_project(remote, ts))

    def has_time(self, project: str, ts: str) -> bool:
        name = hashed(project) if self.spans else ""
        return any(place == name and start <= ts <= end for place, start, end in self.spans)

    def covers(self, record: Record) -> bool:
        return self.has(record.id) or self.has_session(record.session) or self.has_project(record.project, record.ts)

    def __or__(self, other: "Forgotten") -> "Forgotten":
        """Where one machine reads a project again and another does not, it stays unread."""
        projects = {name: max(self.projects.get(name, ""), until) for name, until in other.projects.items()}
        return Forgotten(
            self.records | other.records,
            self.sessions | other.sessions,
            self.projects | projects,
            self.spans | other.spans,
        )


def read_forgotten(home: Home) -> Forgotten:
    return home.load("forgotten", Forgotten, Forgotten(), vital=True)


def write_forgotten(home: Home, forgotten: Forgotten) -> None:
    home.save("forgotten", forgotten)
