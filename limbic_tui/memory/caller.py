"""Tells who is calling limbic, the person or an agent, from which project, and which rules they may see."""

import os

from limbic_tui.core.agent_table import TABLE, running_project
from limbic_tui.core.repo import checkout
from limbic_tui.history import projects
from limbic_tui.memory.hindsight import banks
from limbic_tui.memory.screen import Screen, under_test
from limbic_tui.model.memory import Author, Memory
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home


def by_agent(home: Home) -> bool:
    """Whether limbic is being run from an agent's shell."""
    return any(home.env.get(agent.shell_variable) for agent in TABLE.values())


def author(home: Home) -> Author:
    return "agent" if by_agent(home) else "person"


def visible(home: Home, rules: list[Rule]) -> list[Rule]:
    """The rules that the caller may see: a person all, an agent none that is under test or speaks of one that is."""
    if not by_agent(home):
        return rules
    screen = Screen(under_test(home))
    untested = (rule for rule in rules if all(rule.id != tested.id for tested in screen.tested))
    return [rule for rule in untested if not screen.rule_behind(Memory(id=rule.id, ts="", text=rule.text))]


def project_here(home: Home, register: bool = False) -> str | None:
    """The known project of the working folder. With `register`, a repository that is new becomes one."""
    if not (folder := working_folder(home)):
        return None
    id = projects.resolve(home, folder)
    if projects.places(home).named(id) or banks.join(home, id):
        return id
    return projects.register(home, folder) if register and checkout(folder)[0] else None


def working_folder(home: Home) -> str:
    """The folder that the agent names, or else this process's. Empty if it is gone."""
    try:
        folder = running_project(home.env) or os.getcwd()
    except OSError:
        return ""
    return folder if os.path.isdir(folder) else ""
