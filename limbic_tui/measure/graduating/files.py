"""Which file an agent loads, and which of the person's files a new one would switch off."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from limbic_tui.agents import instructions
from limbic_tui.core import instruction_places as places
from limbic_tui.core import repo
from limbic_tui.core.agent_table import DEFAULT, TABLE, Agent
from limbic_tui.core.instructions import loaded
from limbic_tui.core.stated import spelling_out
from limbic_tui.model.errors import LimbicError

Env = Mapping[str, str]


class SwitchedOff(NamedTuple):
    agent: Agent
    path: Path


def concerned(agent: Agent, env: Env) -> list[Agent]:
    """The agents whose files must stay as they are: this one, the default, and all that are on this machine."""
    return [each for each in TABLE.values() if each.name in (agent.name, DEFAULT) or os.path.isdir(each.folder(env))]


def personal_file(agent: Agent, env: Env) -> Path:
    """The file that the agent reads in every project, or the one that it would."""
    return Path(next(iter(places.user_files(agent, env)), os.path.join(agent.folder(env), agent.instruction_file)))


def project_file(folder: Path, agent: Agent, env: Env) -> Path:
    """The file that the agent reads there already, or else one that it would and that switches no other off."""
    groups = _groups(agent, folder, env)
    if existing := places.project_files(agent, str(folder), groups):
        text = instructions.read(existing[0]).strip()
        only_imported = [folder / name for name in agent.project_files[-1] if text == f"@{name}"]
        return next(filter(Path.is_file, only_imported), Path(existing[0]))
    usual, fallback = folder / agent.instruction_file, folder / groups[-1][0]
    return fallback if switched_off(usual, [agent], env) else usual


def imports_for(new: Path, agents: Sequence[Agent], env: Env) -> list[Path]:
    """The files that a new one must import to stay loaded. It is an error if importing cannot keep one as it is."""
    found = switched_off(new, agents, env)
    for agent, path in found:
        if not agent.follows_imports or path.parent not in new.parents:
            hint = "Nothing was changed. Name another file with --claude-md, or make this one yourself first."
            raise LimbicError(f"A new {new} would stop {agent.title} from reading {path}.", hint)
    return list(dict.fromkeys(each.path for each in found))


def switched_off(new: Path, agents: Sequence[Agent], env: Env) -> list[SwitchedOff]:
    """The files that these agents would stop reading if this one were made."""
    return [
        SwitchedOff(agent, Path(path))
        for agent in agents
        for path in (*_personal_behind(new, agent, env), *_project_behind(new, agent, env))
    ]


def passing_over(path: Path, text: str, rule: str, agents: Sequence[Agent], env: Env) -> Iterator[Agent]:
    """The agents that look for a file of this name, and would not find the rule there once the file has this text."""

    def read(other: str) -> str:
        return text if os.path.realpath(other) == os.path.realpath(path) else instructions.read(other)

    for agent in agents:
        folder = _folder_of(path, agent)
        if folder is None or (is_personal(path, env) and not repo.within(str(path), agent.folder(env))):
            continue
        if path.exists():
            reached = bool(spelling_out(loaded(str(folder), env, [agent], read), [rule]))
        else:
            names = [name for group in _groups(agent, folder, env) for name in group]
            is_sought = path.match(f"{agent.rules_folder}/*") or any(map(path.match, names))
            reached = is_sought and not places.is_excluded(str(path), places.exclusions(agent, str(folder), env))
        if not reached:
            yield agent


def _folder_of(path: Path, agent: Agent) -> Path | None:
    """The folder whose sessions look for this file, or None if the agent knows no such name."""
    names = [name for group in agent.project_files for name in group]
    if agent.rules_folder:
        names.append(f"{agent.rules_folder}/*")
    name = max(filter(path.match, names), key=len, default="")
    return path.parents[name.count("/")] if name else None


def _groups(agent: Agent, folder: Path, env: Env) -> Sequence[Sequence[str]]:
    """The groups of files that the agent still looks for, given those in this folder and above it."""
    top = "" if agent.reads_above_checkout else repo.checkout(str(folder))[0] or str(folder)
    return places.preferred_groups(agent, places.down_to(str(folder), top), places.user_files(agent, env))


def _personal_behind(new: Path, agent: Agent, env: Env) -> list[str]:
    order = [Path(agent.folder(env), name) for name in agent.user_files]
    if new not in order:
        return []
    return [path for path in places.user_files(agent, env) if Path(path) not in order[: order.index(new)]]


def _project_behind(new: Path, agent: Agent, env: Env) -> list[str]:
    preferred, *others = agent.project_files
    folder = _folder_of(new, agent)
    if folder is None or not any(map(new.match, preferred)) or is_personal(new, env):
        return []
    if len(_groups(agent, folder, env)) == 1 or places.project_files(agent, str(folder), [preferred]):
        return []  # they are off already
    if not agent.one_group_above:
        return places.project_files(agent, str(folder))
    found = instructions.find(str(folder), env, agent.name, later=True)
    behind = [file.path for file in found if file.kind == "project" and os.path.basename(file.path) in others[0]]
    return [path for path in behind if path in places.project_files(agent, os.path.dirname(path))]


def is_personal(path: Path, env: Env) -> bool:
    """Whether a file is in an agent's own folder, and so for every project."""
    return any(repo.within(str(path), agent.folder(env)) for agent in TABLE.values())
