"""`limbic rules`."""

import click

from limbic_tui.api.views.rules import rule_view
from limbic_tui.cli.cards import card_with_quotes
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import say
from limbic_tui.decide.doubts import Doubt, doubts, every_doubt
from limbic_tui.decide.rule_files import not_loaded
from limbic_tui.decide.rules import find, rules
from limbic_tui.history.projects import resolve
from limbic_tui.install.hooks import dead_hooks
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.store.home import Home


@subcommand(
    "Daily", "limbic rules", "limbic rules use-pnpm-not-npm   one rule, with its evidence", "limbic rules --all --json"
)
@click.argument("id", required=False)
@click.option("--all", "everything", is_flag=True, help="Also rejected, retired and graduated rules.")
@project_option
def command(home: Home, id: str | None, everything: bool, project: str | None) -> Result:
    """List proposals, best first, and accepted rules."""
    if id:
        rule = find(home, id)
        _warn(doubts(home, rule))
        return Result(rule_view(rule), lambda: card_with_quotes(home, rule))
    for broken in not_loaded(home):
        say(f"Not loaded: {broken.file}: {broken.reason}", err=True)
    scope = project and resolve(home, project)
    found = [rule for rule in rules(home, everything) if not scope or rule.scope in (GLOBAL, scope)]
    _warn(every_doubt(home, found))
    return Result([rule_view(rule) for rule in found], lambda: _describe(found), warnings=dead_hooks(home))


def _warn(found: list[Doubt]) -> None:
    for doubt in found:
        say(f"Warning: {doubt}", err=True)


def _status(rule: Rule) -> str:
    return f"{rule.status}, weaker" if rule.is_weaker else rule.status


def _level(rule: Rule) -> str:
    return rule.kind if rule.is_shortcut else rule.level


def _describe(found: list[Rule]) -> str:
    if not found:
        return "No rules. `limbic replay` and `limbic dream` propose some; `limbic add` takes your own."
    rows = [(r.id, _status(r), project_name(r.scope), _level(r), len(r.evidence)) for r in found]
    head, *lines = table(("id", "status", "scope", "level", "evidence"), rows).split("\n")
    texts = ("    " + rule.text.replace("\n", "\n    ") for rule in found)
    return "\n".join([head, *(f"{line}\n{text}" for line, text in zip(lines, texts, strict=True))])
