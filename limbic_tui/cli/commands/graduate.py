"""`limbic graduate`."""

import click

from limbic_tui.api.views.efficacy import graduation_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import yes_option
from limbic_tui.cli.terminal import confirm, interactive, say
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.home import Home


@subcommand(
    "Rules",
    "limbic graduate use-pnpm          show the change",
    "limbic graduate use-pnpm --write  make it",
    "limbic graduate use-pnpm --claude-md .claude/rules --write",
    "limbic graduate review-the-pr --name review-pr --write   a shortcut, as a skill",
)
@click.argument("id")
@click.option("--claude-md", "--file", "file", metavar="FILE", help="The instruction file, or .claude/rules.")
@click.option("--agent", type=click.Choice(list(TABLE), case_sensitive=False), help="Not for your usual agent.")
@click.option("--name", metavar="NAME", help="What you will type to call a shortcut.")
@click.option("--write", is_flag=True, help="Change the file, and stop injecting the rule.")
@yes_option
def command(
    home: Home, id: str, file: str | None, agent: str | None, name: str | None, write: bool, yes: bool
) -> Result:
    """Move a rule into CLAUDE.md, AGENTS.md or .claude/rules, or make a shortcut a skill.

    No other byte of the file changes, and a backup is kept. The rule's check keeps counting.
    A shortcut becomes a new skill or slash command, and never replaces one of yours.
    """
    from limbic_tui.measure import graduate

    plan = graduate.plan(home, id, file, agent, name)
    stale = graduate.shown(home, plan) and write
    notes = list(plan.notes)
    if stale:
        notes.append(f"{plan.path} has changed since the preview, so this is a new diff.")
    shown = "\n\n".join(filter(None, (plan.diff, "\n".join(notes))))
    if not write:
        view = graduation_view(plan, plan.rule, notes, written=False)
        return Result(view, f"{shown}\n\nNothing was changed. Add --write to graduate it.")
    asked = interactive() and not yes
    if asked or (stale and not yes):
        say(shown, err=True)
        if not asked:
            raise LimbicError("Nothing was changed.", "If the new diff is right, run the same command again.")
        confirm(f"Graduate it into {plan.path}?", yes)
    rule = graduate.apply(home, plan)
    done = f"{plan.path} now says the rule, and limbic no longer injects it where that file is loaded."
    done = f"{plan.usage} is in {plan.path}." if plan.usage else done
    done += "\n`limbic undo` takes that back."
    return Result(graduation_view(plan, rule, notes, written=True), done if asked else f"{shown}\n\n{done}")
