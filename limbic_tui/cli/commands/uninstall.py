"""`limbic uninstall`."""

import click

from limbic_tui.api.views.install import uninstalled_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.exit_codes import DONE, FAILED
from limbic_tui.cli.options import agent_names, yes_option
from limbic_tui.cli.terminal import confirm, say
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.home import Home


@subcommand("Set-up", "limbic uninstall                 from every agent", "limbic uninstall --agent codex --yes")
@click.option("--agent", metavar="NAME", shell_complete=agent_names, help="Only this agent.")
@yes_option
def command(home: Home, agent: str | None, yes: bool) -> Result:
    """Take limbic's hooks out of the agents' settings.

    Everything else in those files stays as it is, and so do your rules and ledger.
    """
    from limbic_tui.install import hooks, memory_server

    plans, servers, unread = [], [], False
    for name in [agent.lower()] if agent else TABLE:
        try:
            plans.append(hooks.plan(home, name, remove=True))
            servers.append(memory_server.plan(home, name, remove=True))
        except LimbicError as error:  # one agent's broken file must not keep the hooks in another's
            say(f"limbic: {error}", err=True)
            unread = True
    plans, servers = ([plan for plan in each if plan.diff] for each in (plans, servers))
    if plans or servers:
        say("\n".join(plan.diff for plan in (*plans, *servers)), err=True)
        confirm("Take these hooks out?", yes)
    backups = {plan.agent: hooks.apply(home, plan) for plan in plans}
    lines = [f"Took the hooks out of {plan.path}." for plan in plans] or ["Found no hooks of limbic's."]
    for server in servers:
        memory_server.apply(home, server.agent, remove=True)
        lines.append(f"Took the memory server out of {server.path}.")
    if any(health.plugin for health in hooks.hook_health(home)):
        lines.append("The plugin is still on: `claude plugin uninstall limbic` takes it out.")
    return Result(
        uninstalled_view(plans, backups, [server.path for server in servers]),
        "\n".join([*lines, f"Your data stays in {home.path}."]),
        FAILED if unread else DONE,
    )
