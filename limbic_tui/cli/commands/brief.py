"""`limbic brief`."""

import os

import click

from limbic_tui.api.views.deliver import brief_view, published_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.decide.rule_files import all_rules
from limbic_tui.deliver.publish import Preview, preview, publish
from limbic_tui.model.config import Config
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.rule import GLOBAL
from limbic_tui.model.text import count, cut
from limbic_tui.store.home import Home

TEXT_WIDTH = 70  # of a rule in the table


@subcommand(
    "Rules",
    "limbic brief                  for a session in this folder",
    "limbic brief --project shop",
    "limbic brief --text           the words that the agent gets",
)
@project_option
@click.option("--text", "verbatim", is_flag=True, help="Print the text itself.")
@click.option("--rebuild", is_flag=True, hidden=True, help="Only rebuild the hook's copy; the hook runs this.")
def command(home: Home, project: str | None, verbatim: bool, rebuild: bool) -> Result:
    """Show what a new session gets, and what does not fit."""
    if rebuild:
        from limbic_tui.upkeep.move_projects import follow

        follow(home, project or "")
        return Result(published_view(publish(home)), "")
    from limbic_tui.history.projects import resolve

    shown, config = preview(home, resolve(home, project) if project else os.getcwd()), home.config()
    text = shown.text if verbatim else lambda: _described(home, shown, config)
    return Result(brief_view(shown, config), text, warnings=shown.warnings)


def _elsewhere(home: Home) -> str:
    """Where the accepted rules hold, when none holds here."""
    scopes = [rule.scope for rule in all_rules(home) if rule.status == "accepted" and rule.scope != GLOBAL]
    if not scopes:
        return "Run `limbic` to review proposals, or `limbic add`."
    where = ", ".join(sorted(set(scopes)))
    return f"You have {count(len(scopes), 'rule')} for {where}: `limbic brief --project DIR` shows another project."


def _described(home: Home, shown: Preview, config: Config) -> str:
    from limbic_tui.install.hooks import delivering

    budget = f"{len(shown.given)} of {config.max_rules} rules, {shown.chars:,} of {config.max_chars:,} characters"
    groups = {
        f"At the start of a session in {shown.project} ({budget}):": shown.given,
        "Only at the step that they govern:": shown.later,
        f"No room for {count(len(shown.left_out), 'rule')}, so neither given nor held out:": shown.left_out,
    }
    parts = []
    for title, rules in groups.items():
        shares = [f"{share:.0%}" if (share := share_of(rule, config)) else "never" for rule in rules]
        rows = [
            (rule.id, rule.level, share, cut(rule.text, TEXT_WIDTH)) for rule, share in zip(rules, shares, strict=True)
        ]
        if rows:
            parts.append(f"{title}\n{table(('id', 'level', 'held out', 'rule'), rows)}")
    if not parts:
        return f"No accepted rule holds in {shown.project}. {_elsewhere(home)}"
    if shown.left_out:
        parts.append("To make room, graduate or reject a rule, or raise max_rules with `limbic config`.")
    if not delivering(home):
        parts.append("None of this is delivered yet: run `limbic install --write`.")
    return "\n\n".join(parts)
