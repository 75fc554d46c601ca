"""`limbic backtest`."""

import click

from limbic_tui.api.views.measure import backtest_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.decide.rule_files import path_of
from limbic_tui.decide.rules import find
from limbic_tui.measure.backtest import Backtest, Example, backtest
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import SHORT_SESSION_ID, count
from limbic_tui.store.home import Home


@subcommand("Rules", "limbic backtest use-fd-not-find")
@click.argument("id")
def command(home: Home, id: str) -> Result:
    """Show where a rule's check applied and fired in your history."""
    rule = find(home, id)
    with progress_bar() as progress:
        result = backtest(home, rule, progress=progress)
    return Result(backtest_view(result), lambda: _text(home, rule, result))


def _text(home: Home, rule: Rule, result: Backtest) -> str:
    if not result.checked:
        return f"{rule.text}\n{result.says}\nA check can be written in {path_of(home, rule.id)}."
    lines = [rule.text, f"Check: {result.says}", "", result.summary, *result.flags]
    if result.unread:
        lines.append(f"Not counted: {count(result.unread, 'session')} whose transcript was gone before it was checked.")
    elif not result.sessions:
        lines.append("`limbic replay` reads your history.")
    if result.examples:
        rows = [
            (e.ts[:10], project_name(e.project), e.session[:SHORT_SESSION_ID], e.times, _what(e))
            for e in result.examples
        ]
        lines += ["", table(("Day", "Project", "Session", "Times", "First time"), rows)]
    return "\n".join(lines)


def _what(example: Example) -> str:
    what = f"a subagent {example.what}" if example.subagent else example.what
    return f"(stopped) {what}" if example.blocked else what
