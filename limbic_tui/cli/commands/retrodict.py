"""`limbic retrodict`."""

from collections import Counter
from typing import TYPE_CHECKING

import click

from limbic_tui.api.views.measure import retrodiction_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.shares import PARTIAL, labelled_by, share
from limbic_tui.cli.tables import paragraph, table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.model.text import cut
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.measure.retrodict import Retrodiction

RULES_SHOWN = 10
TEXT_WIDTH = 100
CAVEAT = "Matches go by wording, so some are missed and a few are wrong; --json lists each. An agent may break a rule."


@subcommand(
    "Reports",
    "limbic retrodict            rules from the first half, tried on the second",
    "limbic retrodict --online   each prompt against the rules from before it",
)
@click.option("--online", is_flag=True, help="Try every prompt, against all that came before it.")
@click.option(
    "--min", "minimum", type=click.IntRange(1), default=2, metavar="N", help="Sessions that a lesson must recur in [2]."
)
@project_option
@llm_options
def command(home: Home, online: bool, minimum: int, project: str | None, llm: Wanted | None) -> Result:
    """Count the retyping that limbic could have saved you.

    A prompt is covered if limbic would by then have proposed a rule or a shortcut that says the same.
    """
    from limbic_tui.measure.retrodict import retrodict

    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        found = retrodict(home, online, minimum, project, progress, oracle)
    return reported(Result(retrodiction_view(found), lambda: _text(found)), oracle)


def _text(found: "Retrodiction") -> str:
    if not found.prompts:
        return "Too few prompts to look back on. `limbic replay` reads your history."
    source = "the prompts before each" if found.online else "the first half of your prompts"
    headline = paragraph(
        f"Proposals from {source} would have covered {share(found.prompts_covered, found.prompts)} of your later "
        f"prompts, and {share(found.covered, found.corrections)} of those that correct or instruct the agent, as "
        f"{labelled_by(found.labellers)}."
    )
    best = Counter(match.rule for match in (*found.matches, *found.other_matches)).most_common(RULES_SHOWN)
    parts = [PARTIAL, headline] if found.partial else [headline]
    if best:
        parts += [table(("Covered", "Proposal"), ((times, cut(rule, TEXT_WIDTH)) for rule, times in best)), CAVEAT]
    return "\n\n".join(parts)
