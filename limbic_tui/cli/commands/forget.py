"""`limbic forget`."""

import click

from limbic_tui.api.views.upkeep import forgotten_view, resumed_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import yes_option
from limbic_tui.cli.terminal import confirm, interactive
from limbic_tui.model.text import count
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import Forgot, What, forget, resume, target


@subcommand(
    "Your data", "limbic forget 3f2a91c0", "limbic forget --session 77629012", "limbic forget --project ~/client --yes"
)
@click.argument("id", required=False)
@click.option("--event", metavar="ID", help="One prompt or memory.")
@click.option("--session", metavar="ID", help="A session, with all that was kept of it.")
@click.option("--project", metavar="DIR", help="A project, with its rules. Its new sessions are not read either.")
@click.option("--resume", "again", metavar="DIR", help="Read a forgotten project's new sessions again.")
@yes_option
def command(
    home: Home,
    id: str | None,
    event: str | None,
    session: str | None,
    project: str | None,
    again: str | None,
    yes: bool,
) -> Result:
    """Remove an event, a session or a project for good.

    Its quotes leave the rules, and no replay brings it back. The agent's own transcripts are not touched.
    """
    kinds: dict[What | None, str | None] = {None: id, "event": event, "session": session, "project": project}
    given = [(what, name) for what, name in kinds.items() if name]
    if len(given) + bool(again) != 1:
        raise click.UsageError("Name one event, session or project.")
    if again:
        resumed = resume(home, again)
        return Result(resumed_view(resumed), f"New sessions in {resumed} are read again. The old ones stay forgotten.")
    [(what, name)] = given
    chosen = target(home, name, what)
    confirm(chosen.question(), yes or not (project or interactive()))  # a script that gives an id has said enough
    forgot = forget(home, chosen.id, chosen.what)
    shared = "\nIt goes from the shared bank too, for everyone." if chosen.shared else ""
    return Result(forgotten_view(forgot), _describe(forgot) + shared)


def _describe(forgot: Forgot) -> str:
    gone = ""
    if forgot.what != "memory":
        gone = f": {count(forgot.events, 'event')}, {count(forgot.quotes, 'quote')}"
    elif forgot.quotes:
        gone = f": {count(forgot.quotes, 'quote')}"
    lines = [f"Forgot the {forgot.what} {forgot.id}{gone}."]
    if forgot.rules_deleted:
        lines.append(f"Deleted with it: {', '.join(forgot.rules_deleted)}.")
    if forgot.rules_kept:
        lines.append(f"These rules keep the sentence that you accepted: {', '.join(forgot.rules_kept)}.")
    lines += [
        f"The Hindsight server at {url} may hold it until the next `limbic sync` with it." for url in forgot.unreached
    ]
    return "\n".join(lines)
