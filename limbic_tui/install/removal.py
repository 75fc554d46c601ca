"""Takes limbic's hooks and its memory server out of one agent, or of all."""

from msgspec import Struct

from limbic_tui.agents import settings_of
from limbic_tui.core.agent_table import TABLE
from limbic_tui.install import hooks, memory_server
from limbic_tui.install.hooks import Plan
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.home import Home


class Removal(Struct, frozen=True):
    hooks: list[Plan]
    servers: list[Plan]
    problems: list[str]  # why an agent's settings cannot be changed

    @property
    def diff(self) -> str:
        return "\n".join(each.diff for each in (*self.hooks, *self.servers))


def plan(home: Home, agent: str | None = None) -> Removal:
    """The changes to each file that has something of limbic's. Nothing is written."""
    plans, servers, problems = [], [], []
    for name in [agent] if agent else TABLE:
        try:
            plans.append(hooks.plan(home, name, remove=True))
            servers.append(memory_server.plan(home, name, remove=True))
        except LimbicError as error:  # one agent's broken file must not keep the hooks in another's
            problems.append(str(error))
    return Removal([each for each in plans if each.diff], [each for each in servers if each.diff], problems)


def apply(home: Home, removal: Removal) -> dict[str, str]:
    """Makes the changes. Returns, for each agent whose hooks were taken out, the backup of its settings."""
    backups = {each.agent: hooks.apply(home, each) for each in removal.hooks}
    for server in removal.servers:
        memory_server.apply(home, server.agent, remove=True)
    return backups


def plugin_commands(home: Home) -> list[str]:
    """The commands that take out the plugins that are still on. Only the agent itself can do that."""
    plugins = [settings_of(health.agent).HOOKS.plugin for health in hooks.hook_health(home) if health.plugin]
    return [plugin.uninstall for plugin in plugins if plugin]
