"""Registers the hook with an agent, takes it out again, and says how it stands."""

import difflib
import os
import shutil
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.agents import named, settings_of
from limbic_tui.agents.registration import HookSettings, Trust
from limbic_tui.core import hook_files
from limbic_tui.core.agent_table import DEFAULT, TABLE, Agent
from limbic_tui.decide.journal import decide
from limbic_tui.deliver.building.command import hook_entry, hooks_block, is_ours
from limbic_tui.deliver.publish import LAUNCH
from limbic_tui.install.editing import hook_entries, script
from limbic_tui.install.editing.programs import first_missing, missing_program
from limbic_tui.model import clock
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.store.foreign import backup_name, content
from limbic_tui.store.home import Home


class Plan(Struct, frozen=True):
    """A change to one agent's settings. `diff` is empty when there is nothing to change."""

    agent: str
    title: str
    path: Path
    before: bytes | None
    after: bytes | None
    diff: str
    events: list[str]  # those whose hook it adds, renews or takes out
    removing: bool
    next_step: str


class Health(Struct, frozen=True):
    agent: str
    title: str
    file: str
    present: bool  # the agent has a folder on this machine
    installed: bool = False
    plugin: bool = False
    outdated: tuple[str, ...] = ()  # events whose hook is missing, or not what this version would write
    last_seen: str = ""  # when a session last started with the hook
    problem: str = ""
    mend: str = ""  # the command that installs or renews the hooks
    gone: str = ""  # a program that the hooks start, and that has been moved or removed
    trust: Trust | None = None  # of an agent that runs hooks only in trusted folders

    @property
    def named_problem(self) -> str:
        """The problem, in words that say whose it is."""
        return self.problem if self.problem.startswith(self.title) else f"{self.title}: {self.problem}"

    @property
    def current(self) -> bool:
        return self.installed and not self.outdated

    @property
    def alive(self) -> bool:
        return self.installed and not self.gone

    @property
    def untrusted(self) -> list[str]:
        """The folders in which the person has told the agent to run no hooks."""
        return [folder for folder, trusted in self.trust.folders.items() if not trusted] if self.trust else []


def settings_file(home: Home, agent: str) -> Path:
    return Path(named(agent).folder(home.env), settings_of(agent).HOOKS.file).absolute()


def is_script(agent: str) -> bool:
    """Whether the agent takes a plugin file of limbic's own, in place of hooks in its settings."""
    return settings_of(agent).HOOKS.script is not None


def block(home: Home, agent: str = DEFAULT) -> hook_entries.Block:
    """Every hook that any rule may need, so that a new rule never asks for a new install."""
    return hooks_block(agent, hook_entry(agent, str(home.path)))


def read_settings(home: Home, agent: str) -> dict[str, Any]:
    path = settings_file(home, agent)
    try:
        return _parsed(settings_of(agent).HOOKS, content(path))
    except ValueError as error:
        raise _unreadable(path, error) from error


def plan(home: Home, agent: str = DEFAULT, remove: bool = False) -> Plan:
    """The change that installs the hooks, or takes them out. Nothing is written."""
    planned = _without_diff(home, agent, remove)
    if planned.after == planned.before:
        return planned
    old, new = (hook_entries.split(data)[2] if data else "" for data in (planned.before, planned.after))
    return replace(planned, diff=redacted_diff(planned.path, old, new, context=2))


def _without_diff(home: Home, agent: str, remove: bool = False) -> Plan:
    """Redacting a diff is slow to start, and every replay asks how the hooks stand."""
    hooks, path = settings_of(agent).HOOKS, settings_file(home, agent)
    before, wanted = content(path), {} if remove else block(home, agent)
    if remove and b"limbic_tui" not in (before or b"").replace(b"\0", b""):
        return Plan(agent, named(agent).title, path, before, before, "", [], remove, "")
    try:
        events = _differing(_parsed(hooks, before), wanted)
        if hooks.script:
            after = script.written(hooks.script, wanted)
            events = list(hooks.events) if after != before else []
        else:
            after = hook_entries.merged(before, wanted, hooks.comments) if events else before
    except ValueError as error:
        raise _unreadable(path, error) from error
    return Plan(agent, named(agent).title, path, before, after, "", events, remove, "" if remove else hooks.next_step)


def redacted_diff(path: Path, old: str, new: str, context: int) -> str:
    """A diff without secrets, since an agent's settings may hold keys."""
    was, now = (redact(text).splitlines() for text in (old, new))
    return "\n".join(difflib.unified_diff(was, now, str(path), str(path), lineterm="", n=context))


def apply(home: Home, planned: Plan) -> str:
    """Write what the person was shown, unless the file has changed since. Returns the backup's path, if any."""
    if planned.after == planned.before:
        return ""
    did = "Took limbic's hooks out of" if planned.removing else "Installed limbic's hooks in"
    decide(home, f"{did} {planned.title}", files=[(planned.path, planned.before, planned.after)])
    name = backup_name(planned.path, planned.before)
    return name and str(home.path / "backups" / name)


def hook_health(home: Home) -> list[Health]:
    """How each agent's hooks stand, by its settings alone. It runs nothing; `doctor` does."""
    return [_health(home, agent) for agent in TABLE.values()]


def delivering(home: Home) -> bool:
    """Whether some agent has hooks that can run, so that an accepted rule reaches it."""
    return any(health.alive for health in hook_health(home))


def checked(home: Home, agent: str | None = None) -> list[Health]:
    """The health of one agent's hooks or, with no name, of every agent that has the hooks or a problem."""
    if agent:
        return [_health(home, named(agent))]
    return [health for health in hook_health(home) if health.installed or health.problem]


def dead_hooks(home: Home) -> list[str]:
    """A warning, with its mend, for each agent whose hooks start a program that is gone."""
    return [health.problem for health in hook_health(home) if health.gone]


def all_working(agents: list[Health]) -> bool:
    """Whether there are hooks, and all are up to date and able to run."""
    return bool(agents) and all(health.current and not health.problem for health in agents)


def _health(home: Home, agent: Agent) -> Health:
    hooks, path = settings_of(agent.name).HOOKS, settings_file(home, agent.name)
    seen = hook_files.read(hook_files.place(str(home.path), f"seen-{agent.name}"))
    health = Health(
        agent.name,
        agent.title,
        str(path),
        present=Path(agent.folder(home.env)).is_dir(),
        last_seen=clock.stamp_at(int(seen)) if seen.isdigit() else "",
        mend=f"limbic install --write --agent {agent.name}",
    )
    try:
        settings, differing = read_settings(home, agent.name), _without_diff(home, agent.name).events
    except LimbicError as error:  # a broken file is no trouble of limbic's unless its hooks may be there
        concerned = hooks.plugin or b"limbic_tui" in hook_files.read(str(path))
        return replace(health, problem=error.message) if concerned else health
    if hooks.plugin and hooks.plugin.enabled(settings):
        health = replace(health, plugin=True)
    if ours := [found.hook for found in hook_entries.hooks_in(settings) if is_ours(found.hook)]:
        gone = next(filter(None, map(missing_program, ours)), "")
        health = replace(health, installed=True, outdated=tuple(differing), gone=gone)
    elif hooks.plugin and health.plugin:
        health = replace(health, installed=True, outdated=hooks.plugin.lacks(path.parent), mend=hooks.plugin.update)
        if gone := _gone_from_launch(home):
            health = replace(health, gone=gone, mend="limbic doctor")
    if health.gone:
        cause = f"{agent.title}'s hooks do nothing, because {health.gone} is gone."
        return replace(health, problem=f"{cause} Run `{health.mend}`.")
    if health.installed and hooks.trust:
        health = replace(health, trust=hooks.trust(path.parent, settings, home.env))
    if health.trust and health.trust.elsewhere is False:
        return replace(health, problem=f"{agent.title} trusts no folder, and so runs no hooks. {health.trust.mend}")
    ran_since = seen.isdigit() and path.exists() and int(seen) > path.stat().st_mtime
    if health.installed and not ran_since and hooks.obstacle and (obstacle := hooks.obstacle(path.parent, settings)):
        return replace(health, problem=f"{agent.title} will not run the hooks, because {obstacle}.")
    return health


def _gone_from_launch(home: Home) -> str:
    """A plugin starts limbic from where it last ran. If that is gone, it looks for `limbic` on the path."""
    named = os.fsdecode(hook_files.read(hook_files.place(str(home.path), LAUNCH))).split("\n")
    gone = first_missing(named)
    return "" if gone and shutil.which("limbic", path=home.env.get("PATH")) else gone


def _parsed(hooks: HookSettings, data: bytes | None) -> dict[str, Any]:
    if hooks.script:
        return script.parse(data)
    return hook_entries.parse(data, hooks.comments)


def _differing(settings: dict[str, Any], wanted: hook_entries.Block) -> list[str]:
    have: hook_entries.Block = {}
    for found in hook_entries.hooks_in(settings):
        if is_ours(found.hook):
            have.setdefault(found.event, []).append(settings["hooks"][found.event][found.group])
    return [event for event in {**wanted, **have} if have.get(event) != wanted.get(event)]


def _unreadable(path: Path, error: ValueError) -> LimbicError:
    return LimbicError(f"Cannot use {path}: {error}.", "Nothing was changed. Correct the file and try again.")
