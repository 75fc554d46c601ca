"""The rules that a person already has in CLAUDE.md, AGENTS.md and `.claude/rules`, as rules that limbic can run."""

import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from limbic_tui.agents import instructions
from limbic_tui.core.repo import within
from limbic_tui.history.projects import places
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.text import excerpt
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.derive.frames import in_full
from limbic_tui.propose.existing.statements import Statement, statements
from limbic_tui.store.home import Home

MOST_LINES = 1500  # of one file; the agents' makers advise under 200


class Written(NamedTuple):
    """`rule` is never saved. Its id is the place, such as "CLAUDE.md:31"."""

    file: str
    line: int
    rule: Rule
    said: Statement


def files_for(home: Home, project: str, named: Path | None = None, folder: str = "") -> list[instructions.File]:
    """The person's own files and the project's, or only the one that is named. `folder` is a worktree or subfolder."""
    folder = folder or (project if os.path.isdir(project) else "")
    loaded = [file for file in instructions.find(folder, home.env) if file.kind != "memory"]
    if named is None:
        return loaded
    if not named.is_file():
        raise LimbicError(f"There is no file {named}.")
    own = any(file.kind == "user" and os.path.samefile(file.path, named) for file in loaded)
    # A file that no known project holds is tried on all of the history.
    kind = "project" if places(home).named(project) and not own else "user"
    return [instructions.File(str(named.absolute()), kind, instructions.read(str(named)))]


def written(files: list[instructions.File], project: str) -> list[Written]:
    return [
        line
        for file in files
        for line in _lines(file.path, _name(file, project), file.text, GLOBAL if file.kind == "user" else project)
    ]


def _name(file: instructions.File, project: str) -> str:
    if project and within(file.path, project):
        return Path(os.path.relpath(file.path, project)).as_posix()
    return "/".join(Path(file.path).parts[-2:])


@lru_cache(maxsize=64)
def _lines(path: str, name: str, text: str, scope: str) -> tuple[Written, ...]:
    found: list[Written] = []
    for statement in statements(text)[:MOST_LINES]:
        line, said, under = statement
        sentence, place = excerpt(in_full(said, under)), f"{name}:{line}"
        id = place + "+" * sum(earlier.line == line for earlier in found[-20:])
        check = check_from(redact(said), under)
        found.append(Written(path, line, Rule(id=id, text=sentence, scope=scope, check=check), statement))
    return tuple(found)
