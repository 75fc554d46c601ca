"""`limbic stats`."""

from typing import TYPE_CHECKING

from limbic_tui.api.views.insight import stats_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.shares import PARTIAL, labelled_by, share
from limbic_tui.cli.tables import paragraph, table, wrapped_table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.model.text import count
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.insight.stats import Figures, Stats

KEY = {
    "Retyped": "prompts that give an accepted rule, or a card that another session gave in the 60 days before",
    "Corrective": "corrections, reports of broken work, challenges and rephrasings",
    "Clean": "accepts with no correction since the session's start or its accept before",
    "Tokens": "of rules that limbic injected, at four characters a token",
}
MOST_RETYPED = 5  # instructions


@subcommand("Reports", "limbic stats", "limbic stats --project .    this repository only", "limbic stats --json")
@project_option
@llm_options
def command(home: Home, project: str | None, llm: Wanted | None) -> Result:
    """Show by month how much you retype, and how often you correct the agent."""
    from limbic_tui.insight.stats import stats

    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        found = stats(home, project, oracle)
    return reported(Result(stats_view(found), lambda: _text(found)), oracle)


def _text(stats: "Stats") -> str:
    if not stats.prompts:
        return "No prompts yet. `limbic replay` reads your history."
    rows = [*(_row(month.month, month) for month in stats.months), _row("All", stats)]
    counted = f"{count(stats.prompts, 'prompt')} in {count(stats.sessions, 'session')}, {labelled_by(stats.labellers)}."
    columns = list(KEY) if stats.tokens_injected else [name for name in KEY if name != "Tokens"]
    parts = [
        counted,
        table(("Month", *columns), [row[: len(columns) + 1] for row in rows]),
        "\n".join(paragraph(KEY[name], f"{name:12}") for name in columns),
    ]
    if stats.retyping:
        most = [(len(each.said), each.text) for each in stats.retyping[:MOST_RETYPED]]
        parts += [wrapped_table(("Said", "Most retyped"), most), paragraph(f"Is it falling? {stats.trend.answer}")]
    return "\n\n".join([PARTIAL, *parts] if stats.partial else parts)


def _row(name: str, of: "Figures") -> tuple[object, ...]:
    pairs = ((of.retyped, of.prompts), (of.corrective, of.prompts), (of.clean_accepts, of.accepts))
    return (name, *(share(*pair) for pair in pairs), of.tokens_injected)
