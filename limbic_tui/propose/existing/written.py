"""The rules that a person already has in the files that their agents load, as rules that limbic can run."""

import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.agents import instructions
from limbic_tui.checks.language import normal, problems
from limbic_tui.core.repo import checkout, within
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
    kind: str = "project"  # of its file
    paths: tuple[str, ...] = ()  # the only ones that it is for

    @property
    def place(self) -> str:
        return self.rule.id.rstrip("+")

    @property
    def sentence(self) -> str:
        """Its words as they stand without its file, which may be for some paths only."""
        where = ", ".join(path.lstrip("/") for path in self.paths)
        return excerpt(f"In {where}: {self.rule.text}") if where else self.rule.text


def files_for(home: Home, project: str, named: Path | None = None) -> list[instructions.File]:
    """The person's own files and the project's that are loaded at the start, or only the one that is named."""
    loaded = instructions.find(project if os.path.isdir(project) else "", home.env)
    return [_named(home, project, named, loaded)] if named else [file for file in loaded if file.kind != "memory"]


def all_files_for(home: Home, project: str, named: Path | None = None, folder: str = "") -> list[instructions.File]:
    """Also those for some paths, and the agent's memory. `folder` is a worktree or a subfolder of the project."""
    folder = folder or project
    top = checkout(folder)[0] if os.path.isdir(folder) else ""
    top = top or (project if within(folder, project) else folder)
    loaded = instructions.find(top if os.path.isdir(top) else "", home.env, later=True)
    known = {file.path for file in loaded}
    for file in instructions.find(folder, home.env) if folder != top else ():
        if file.path not in known:  # an agent loads it only when it starts down there
            file.paths = (f"/{Path(folder).relative_to(top).as_posix()}/",)
            loaded.append(file)
    return [_named(home, project, named, loaded)] if named else loaded


def written(files: list[instructions.File], project: str) -> list[Written]:
    found: list[Written] = []
    names: set[str] = set()
    for file in reversed(files):  # the project's own file gets the short name
        name = short if (short := _name(file, project)) not in names else file.path
        names.add(name)
        lines = _lines(file.path, name, file.text, GLOBAL if file.kind == "user" else project, file.agents)
        found[:0] = [line._replace(kind=file.kind, paths=file.paths) for line in lines]
    return found


def narrowed(line: Written) -> Written:
    """With its check held to the paths that it is for, or with none if the check's steps lie in no folder."""
    if not (line.paths and line.rule.check):
        return line
    given = normal(line.rule.check)
    check = line.rule.check | {"under": list(line.paths)}
    if given["kind"] == "sequence" and not given["after"]:
        check["after"] = list(line.paths)
    placeless = problems(check) or given.get("after_run") or "edit" in given.get("before", ())
    return line._replace(rule=replace(line.rule, check=None if placeless else check, must_fire=(), must_pass=()))


def _named(home: Home, project: str, named: Path, loaded: list[instructions.File]) -> instructions.File:
    """A file that no known project holds is tried on all of the history."""
    if not named.is_file():
        raise LimbicError(f"There is no file {named}.")
    same = next((file for file in loaded if os.path.samefile(file.path, named)), None)
    in_project = places(home).named(project) and not (same and same.kind == "user")
    path, paths = str(named.absolute()), same.paths if same and in_project else ()
    return instructions.File(path, "project" if in_project else "user", instructions.read(path), paths)


def _name(file: instructions.File, project: str) -> str:
    if project and file.kind == "project" and within(file.path, project):
        return Path(os.path.relpath(file.path, project)).as_posix()
    return "/".join(Path(file.path).parts[-2:])


@lru_cache(maxsize=64)
def _lines(path: str, name: str, text: str, scope: str, agents: tuple[str, ...]) -> tuple[Written, ...]:
    found: list[Written] = []
    for statement in statements(text)[:MOST_LINES]:
        line, said, under = statement
        sentence, place = excerpt(in_full(said, under)), f"{name}:{line}"
        id = place + "+" * sum(earlier.line == line for earlier in found[-20:])
        rule = Rule(id=id, text=sentence, scope=scope, check=check_from(redact(said), under), loaded_by=agents)
        found.append(Written(path, line, rule, statement))
    return tuple(found)
