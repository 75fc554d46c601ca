"""`limbic reflect`."""

import click

from limbic_tui.api.views.memory import reflection_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.model.text import SHORT_ID
from limbic_tui.store.home import Home


@subcommand(
    "Memory",
    'limbic reflect "why did we leave Redis?"          a digest, with no model',
    'limbic reflect "why did we leave Redis?" --llm    an answer in words',
)
@click.argument("question", nargs=-1, required=True)
@project_option
@click.option("--all", "everywhere", is_flag=True, help="Draw on every project, and not only this folder's.")
@llm_options
def command(home: Home, question: tuple[str, ...], project: str | None, everywhere: bool, llm: Wanted | None) -> Result:
    """Answer a question from memory, citing the memories.

    The settings skepticism, literalism and empathy shape the answer.
    """
    from limbic_tui.memory.caller import by_agent
    from limbic_tui.memory.recall import scope
    from limbic_tui.memory.reflect import reflect

    with progress_bar(quiet=not llm) as progress, model_run(home, llm, progress) as oracle:
        found = reflect(home, " ".join(question), scope(home, project, everywhere), oracle, agent=by_agent(home))
    cited = [f"[{memory.id[:SHORT_ID]}] {memory.text}" for memory in found.cites] if found.by != "digest" else []
    lines = [found.answer, "", *cited] if cited else [found.answer]
    return reported(Result(reflection_view(found), "\n".join(lines)), oracle)
