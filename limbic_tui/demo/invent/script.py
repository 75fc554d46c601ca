"""The demo's script, as the files in `ledger/demo` hold it. Each of them explains its fields."""

from typing import Any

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


class Job(Struct, frozen=True):
    ask: str
    code: str
    done: str


class Project(Struct, frozen=True):
    folder: str
    weight: int
    test: str
    passed: str
    parts: dict[str, str]
    jobs: list[Job]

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


class Habit(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    rate: float
    apology: str
    corrections: list[str]
    project: str = ""
    from_day: int = 0
    with_rule: float = 0.0
    slip: list[Beat] = []
    mend: list[Beat] = []
    skips_tests: bool = False
    ending: str = ""
    commit: str = ""
    rule: Decided | None = None


class Scene(Struct, frozen=True):
    day: int
    project: str
    beats: list[Beat]


class Script(Struct, frozen=True):
    projects: list[Project]
    openings: list[str]
    commit_requests: list[str]
    thanks: list[str]
    habits: list[Habit]
    scenes: list[Scene]

    def project(self, name: str) -> Project:
        return next(project for project in self.projects if project.name == name)


def load() -> Script:
    return msgspec.convert({**_file("work"), "habits": _file("habits"), "scenes": _file("scenes")}, Script)


def _file(name: str) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((shipped("ledger") / "demo" / f"{name}.yaml").read_bytes(), loader)
