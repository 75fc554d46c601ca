"""`limbic recall`."""

from typing import TYPE_CHECKING

import click

from limbic_tui.api.views.memory import fetched_model_view, memory_view, reinforced_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.cli.terminal import say
from limbic_tui.model.project import project_name
from limbic_tui.model.text import SHORT_ID
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.memory.memories import Shown


@subcommand(
    "Memory",
    'limbic recall "which queue do we use"',
    "limbic recall -n 50               list the strongest memories",
    'limbic recall "migrations last week" --all',
    "limbic recall --used m3f2a91c     say that it helped",
    "limbic recall --fetch-model       also match by meaning; downloads 23 MB",
)
@click.argument("query", nargs=-1)
@project_option
@click.option("--all", "everywhere", is_flag=True, help="Search every project, and not only this folder's.")
@click.option("-n", "--limit", type=click.IntRange(1), default=10, metavar="N", help="Most results [10].")
@click.option("--withheld", is_flag=True, help="Also show what speaks of a rule that is being tested.")
@click.option("--used", metavar="ID", multiple=True, help="Reinforce a memory that helped.")
@click.option("--fetch-model", is_flag=True, help="Download a small embedding model, and use it from now on.")
def command(
    home: Home,
    query: tuple[str, ...],
    project: str | None,
    everywhere: bool,
    limit: int,
    withheld: bool,
    used: tuple[str, ...],
    fetch_model: bool,
) -> Result:
    """Search the memories, and the prompts that you typed.

    With no query it lists the memories.
    """
    from limbic_tui.deliver.settings import change_setting
    from limbic_tui.memory import meaning
    from limbic_tui.memory.caller import by_agent
    from limbic_tui.memory.recall import feedback, recall, scope

    if bool(query) + bool(used) + fetch_model > 1:
        raise click.UsageError("Give a query, or --used, or --fetch-model.")
    if fetch_model:
        folder = meaning.fetch(home)
        change_setting(home, "semantic", "onnx")
        return Result(fetched_model_view(folder), f"Fetched {meaning.REPOSITORY} into {folder}. Recall now uses it.")
    if used:
        stronger = feedback(home, used)
        view = [reinforced_view(each) for each in stronger]
        return Result(view, "\n".join(f"{each.id} now has the strength {each.strength:.2f}." for each in stronger))
    place, agent = scope(home, project, everywhere), by_agent(home)
    found = recall(home, " ".join(query) if query else None, place, limit, agent=agent, screened=not withheld)
    if found.withheld and not agent:
        say("Matches that speak of a rule under test are left out. --withheld shows them.", err=True)
    for note in found.notes:
        say(note, err=True)
    nothing = (
        f"Nothing in {project_name(place)} matches. --all searches every project." if place else "Nothing matches."
    )
    nothing = nothing if query else "No memories here yet. `limbic replay` finds some, and `limbic retain` stores one."
    view = [memory_view(memory) for memory in found.results]
    return Result(view, "\n\n".join(_described(each, place is None) for each in found.results) or nothing)


def _described(memory: "Shown", with_project: bool) -> str:
    from limbic_tui.memory.lines import whose

    facts = [memory.id[:SHORT_ID], memory.ts[:10]]
    if memory.copies:
        facts.append(f"{len(memory.copies):,} more like it")
    if with_project and memory.project:
        facts.append(project_name(memory.project))
    if memory.is_prompt:
        facts.append("your prompt")
    else:
        facts += [f"{memory.basis} {memory.topic}", f"strength {memory.strength:.2f}"]
    facts += memory.matched
    flags = [] if memory.approved else [f"{whose(memory.by, memory.topic)}, not approved"]
    if memory.why:
        flags.append(f"why: {memory.why}")
    flags += [f"contradicted by {id[:SHORT_ID]}" for id in memory.contradicted_by]
    flags += [f"{path} is gone" for path in memory.missing_files]
    return "\n  ".join(filter(None, (memory.text, " · ".join(facts), " · ".join(flags))))
