"""`limbic install`."""

import json
import os
from typing import TYPE_CHECKING, NamedTuple

import click

from limbic_tui.api.views import Json
from limbic_tui.api.views.install import check_view, installed_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.exit_codes import DONE, FAILED
from limbic_tui.cli.options import agent_names, yes_option
from limbic_tui.cli.terminal import confirm, say
from limbic_tui.core.agent_table import DEFAULT, TABLE
from limbic_tui.install import hooks, memory_server
from limbic_tui.install.summary import summary
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.decide.remind import Offer


class Reminder(NamedTuple):
    """The section of an instruction file that the person asked to have repeated. Empty fields take the defaults."""

    section: str
    commands: tuple[str, ...]
    file: str


def _agent_help() -> str:
    *names, last = (f"{name} (the default)" if name == DEFAULT else name for name in TABLE)
    return f"{', '.join(names)} or {last}."


@subcommand(
    "Set-up",
    "limbic install                         print the hooks block for Claude Code",
    "limbic install --write                 merge it into settings.json, after a diff",
    "limbic install --write --agent codex   the same for Codex",
    "limbic install --write --memory        also let sessions recall memories",
    "limbic install --check                 after an upgrade: what is out of date",
    'limbic install --write --remind --section Deploys --at "make deploy"',
)
@click.option("--agent", metavar="NAME", shell_complete=agent_names, help=_agent_help())
@click.option("--write", is_flag=True, help="Change the agent's settings, after a diff and with a backup.")
@click.option("--check", is_flag=True, help="Say what is out of date, and exit 1 if anything is.")
@click.option("--remind", is_flag=True, help="Repeat a section of an instruction file at the command that it governs.")
@click.option("--section", metavar="HEADING", default="", help="The section; by default those about git.")
@click.option("--at", "commands", metavar="COMMAND", multiple=True, help="The command that the section governs.")
@click.option("--file", "--claude-md", metavar="FILE", default="", help="The file that has the section.")
@click.option("--memory", is_flag=True, help="Register the MCP server, and switch on automatic recall.")
@click.option("--predict/--no-predict", default=None, help="Guess your next request, and score each guess.")
@yes_option
def command(
    home: Home,
    agent: str | None,
    write: bool,
    check: bool,
    remind: bool,
    section: str,
    commands: tuple[str, ...],
    file: str,
    memory: bool,
    predict: bool | None,
    yes: bool,
) -> Result:
    """Connect limbic to an agent through its hooks.

    Without --write it prints the block, and leaves the agent's settings alone. --predict is a switch of limbic's own,
    so it takes effect either way.
    """
    if check:
        if write or predict is not None:
            raise click.UsageError("--check changes nothing, so it does not go with --write or --predict.")
        return _check(home, agent)
    agent = (agent or DEFAULT).lower()
    block: Json = {"hooks": hooks.block(home, agent)}
    block |= memory_server.block(home, agent) if memory else {}
    reminder = Reminder(section, commands, file) if remind or section or commands or file else None
    if not write:
        _switch_predict(home, predict)
        if reminder:
            _offer(home, reminder)
        say(f"To put this in {hooks.settings_file(home, agent)}, add --write.", err=True)
        if hooks.is_script(agent):
            return Result(block, lambda: (hooks.plan(home, agent).after or b"").decode())
        return Result(block, json.dumps(block, indent=2))
    result = _write(home, agent, block, reminder, memory, yes)
    _switch_predict(home, predict)
    return result


def _switch_predict(home: Home, predict: bool | None) -> None:
    if predict is not None:
        from limbic_tui.insight.predict import switch

        say(switch(home, predict), err=True)


def _write(home: Home, agent: str, block: Json, reminder: Reminder | None, memory: bool, yes: bool) -> Result:
    planned = hooks.plan(home, agent)
    if planned.diff:
        say("\n- ".join(["What the hooks do:", *summary(home)]) + "\n", err=True)
        say(planned.diff, err=True)
    offers = _offer(home, reminder) if reminder else []
    server = memory_server.plan(home, agent).diff if memory else ""
    if server:
        say(server, err=True)
    if planned.diff or offers or server:
        confirm(f"Write this to {planned.path}?" if planned.diff else "Add this?", yes)
    backup = hooks.apply(home, planned)
    lines = [f"Installed in {planned.path}." if planned.diff else f"The hooks in {planned.path} are up to date."]
    if backup:
        lines.append(f"The file as it was: {backup}")
    if planned.diff:
        lines.append(planned.next_step)
    if memory:
        memory_server.apply(home, agent)
        lines.append(
            f"Memory is served through {memory_server.server_file(home, agent)}, and sessions recall by themselves."
        )
        lines.append("`limbic config recall off` stops the second.")
    ids = []
    if offers:
        from limbic_tui.decide.remind import remind

        ids = [rule.id for rule in remind(home, offers)]
        lines.append(f"Added as {', '.join(ids)}. `limbic reject ID` ends a reminder.")
    others = [h for h in hooks.hook_health(home) if h.present and not h.installed and h.agent != agent]
    lines += [f"{h.title} is here too: limbic install --write --agent {h.agent}" for h in others]
    return Result(installed_view(block, planned, backup, ids), "\n".join(lines))


def _offer(home: Home, reminder: Reminder) -> list["Offer"]:
    from limbic_tui.decide.remind import offers

    try:
        found = offers(home, os.getcwd(), reminder.section, reminder.commands, reminder.file)
    except LimbicError as error:
        if any(reminder):
            raise
        say(f"{error.message} {error.hint}", err=True)  # the hooks are of use without a section
        return []
    for offer in found:
        say(f'Reminder: "{offer.heading}" from {offer.file}, before {" or ".join(offer.commands)}.', err=True)
    return found


def _check(home: Home, agent: str | None) -> Result:
    every = hooks.checked(home, agent and agent.lower())
    lines = [] if every else ["The hooks are not installed. Run `limbic install --write`."]
    for health in every:
        state = f"out of date for {', '.join(health.outdated)}" if health.installed else "not installed"
        mend = f"{state}. Run `{health.mend}`"
        lines.append(f"{health.title}: {'up to date' if health.current else mend}. {health.problem}".strip())
    ok = hooks.all_working(every)
    return Result(check_view(every, ok=ok), "\n".join(lines), DONE if ok else FAILED)
