"""`limbic retain`."""

import click

from limbic_tui.api.views.memory import memory_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.cli.terminal import say
from limbic_tui.decide.memories import approve, edit, pin
from limbic_tui.model.memory import KIND_NAMES
from limbic_tui.model.project import project_name
from limbic_tui.model.text import RECORD_LIMIT, SHORT_ID
from limbic_tui.store.home import Home


@subcommand(
    "Memory",
    'limbic retain "The queue is SQS." --why "Redis lost jobs on failover"',
    "limbic retain --pin m3f2a91c          it never fades, and stands beside what contradicts it",
    "limbic retain --approve m3f2a91c      the agent's words become yours",
    'limbic retain --edit m3f2a91c "The queue is SQS, in eu-west-1."',
)
@click.argument("text", nargs=-1)
@project_option
@click.option(
    "--kind",
    type=click.Choice(list(KIND_NAMES), case_sensitive=False),
    default="fact",
    metavar="KIND",
    help="fact (the default), decision, preference, fix, or another that recall shows.",
)
@click.option("--why", default="", metavar="TEXT", help="The reason.")
@click.option("--who", default="", metavar="NAME", help="Who said or decided it.")
@click.option("--when", default="", metavar="DATE", help="When, if not now.")
@click.option("--file", "files", multiple=True, metavar="PATH", help="A file that it is about.")
@click.option("--pin", metavar="ID", help="Keep a memory at full strength.")
@click.option("--unpin", metavar="ID", help="Let it fade again.")
@click.option("--approve", metavar="ID", help="Vouch for a memory that the agent stored.")
@click.option("--edit", metavar="ID", help="Give a memory this text.")
def command(
    home: Home,
    text: tuple[str, ...],
    project: str | None,
    kind: str,
    why: str,
    who: str,
    when: str,
    files: tuple[str, ...],
    **changes: str | None,
) -> Result:
    """Store a fact about a project.

    It belongs to the repository that you are in; outside any, to all. `limbic forget ID` removes it.
    """
    from limbic_tui.memory.caller import author
    from limbic_tui.memory.retain import retain
    from limbic_tui.memory.sync import unsent

    given = {action: id for action, id in changes.items() if id}
    needs_text = not given or "edit" in given
    if len(given) > 1 or bool(text) != needs_text:
        raise click.UsageError("Give a text, or one of --pin, --unpin and --approve, or --edit with a text.")
    words = " ".join(text)
    if given:
        [(action, id)] = given.items()
        return _change(home, action, id, words)
    kept = retain(home, words, project, by=author(home), kind=kind, when=when, who=who, why=why, files=files)
    lines = [f"Retained {kept.id} for {project_name(kept.project) if kept.project else 'every project'}: {kept.text}"]
    if kept.text.endswith("…") and not words.endswith("…"):
        lines.append(f"It was cut, since a memory holds {RECORD_LIMIT} characters.")
    lines += [f"{id[:SHORT_ID]} says otherwise, and stands." for id in kept.contradicted_by]
    if note := unsent(home):
        say(note, err=True)
    return Result(memory_view(kept), "\n".join(lines))


def _change(home: Home, action: str, id: str, text: str) -> Result:
    from limbic_tui.memory import memories

    if action == "edit":
        memory = edit(home, id, text)
    else:
        memory = approve(home, id) if action == "approve" else pin(home, id, action == "pin")
    did = {"pin": "Pinned", "unpin": "Unpinned", "approve": "Approved", "edit": "Reworded"}[action]
    return Result(memory_view(memories.shown(memory, memories.past(home))), f"{did} {memory.id}: {memory.text}")
