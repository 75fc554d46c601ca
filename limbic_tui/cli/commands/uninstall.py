"""`limbic uninstall`."""

import click

from limbic_tui.api.views.install import uninstalled_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.exit_codes import DONE, FAILED
from limbic_tui.cli.options import agent_names, yes_option
from limbic_tui.cli.terminal import confirm, say
from limbic_tui.store.home import Home


@subcommand("Set-up", "limbic uninstall                 from every agent", "limbic uninstall --agent codex --yes")
@click.option("--agent", metavar="NAME", shell_complete=agent_names, help="Only this agent.")
@yes_option
def command(home: Home, agent: str | None, yes: bool) -> Result:
    """Take limbic's hooks out of the agents' settings.

    Everything else in those files stays as it is, and so do your rules and ledger.
    """
    from limbic_tui.install import removal

    planned = removal.plan(home, agent and agent.lower())
    for problem in planned.problems:
        say(f"limbic: {problem}", err=True)
    if planned.diff:
        say(planned.diff, err=True)
        confirm("Take these hooks out?", yes)
    backups = removal.apply(home, planned)
    lines = [f"Took the hooks out of {plan.path}." for plan in planned.hooks] or ["Found no hooks of limbic's."]
    lines += [f"Took the memory server out of {server.path}." for server in planned.servers]
    lines += [f"The plugin is still on: `{line}` takes it out." for line in removal.plugin_commands(home)]
    return Result(
        uninstalled_view(planned.hooks, backups, [server.path for server in planned.servers]),
        "\n".join([*lines, f"Your data stays in {home.path}."]),
        FAILED if planned.problems else DONE,
    )
