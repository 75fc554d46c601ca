"""The demo's script, as the files in `ledger/demo` hold it. Each of them explains its fields."""

from typing import Any, Literal

import msgspec
import yaml
from msgspec import Struct

from limbic_tui.model.rule import Level, Status
from limbic_tui.model.shipped import shipped


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    you: str = ""
    queued: str = ""
    says: str = ""
    ends: str = ""
    read: str = ""
    edit: str = ""
    code: str = ""
    run: str = ""
    fails: str = ""
    out: str = ""
    denied: str = ""
    interrupt: bool = False
    compact: bool = False


class Project(Struct, frozen=True):
    folder: str
    weight: int
    test: str
    passed: str
    code: str
    tasks: dict[str, list[str]]
    pastes: list[str]

    @property
    def name(self) -> str:
        return self.folder.rpartition("/")[2]


class Decided(Struct, frozen=True, forbid_unknown_fields=True):
    day: int
    text: str
    check: dict[str, Any] | None = None
    status: Status = "accepted"
    level: Level = "note"
    holdout: float | None = None
    also_in_claude_md: bool = False


class Recurring(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Something that happens in a share of the sessions, and in another share of those that have its rule."""

    name: str
    rate: float
    with_rule: float = 0.0
    project: str = ""
    from_day: int = 0
    rule: Decided | None = None


class Request(Recurring, frozen=True, kw_only=True):
    at: Literal["start", "task", "commit", "after"]
    wordings: list[str]
    then: list[Beat] = []


class Habit(Recurring, frozen=True, kw_only=True):
    apology: str
    corrections: list[str]
    slip: list[Beat] = []
    mend: list[Beat] = []
    skips_tests: bool = False
    ending: str = ""
    commit: str = ""


class Scene(Struct, frozen=True):
    day: int
    project: str
    beats: list[Beat]


class Script(Struct, frozen=True):
    projects: list[Project]
    openings: list[str]
    pauses: list[str]
    endings: list[str]
    steering: list[str]
    commit_requests: list[str]
    thanks: list[str]
    habits: list[Habit]
    requests: list[Request]
    scenes: list[Scene]

    def project(self, name: str) -> Project:
        return next(project for project in self.projects if project.name == name)


def load() -> Script:
    lists = {name: _file(name) for name in ("habits", "requests", "scenes")}
    return msgspec.convert(_file("work") | lists, Script)


def _file(name: str) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((shipped("ledger") / "demo" / f"{name}.yaml").read_bytes(), loader)
