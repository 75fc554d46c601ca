"""`limbic merge`."""

from pathlib import Path

import click

from limbic_tui.api.views.sharing import merge_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import yes_option
from limbic_tui.cli.terminal import confirm, say
from limbic_tui.decide.doubts import doubts_on
from limbic_tui.dream.local import waiting
from limbic_tui.model.text import count, proposal_count
from limbic_tui.sharing.merge import merge
from limbic_tui.store.home import Home


@subcommand("Your data", "limbic merge laptop.limbic")
@click.argument("file", type=click.Path(path_type=Path))
@yes_option
def command(home: Home, file: Path, yes: bool) -> Result:
    """Merge a pack from another of your machines.

    Events and exposures add up, your later decision on a rule stands, and what either machine forgot is forgotten.
    Rules that you accepted there are in force here, so merge only packs of your own. It asks before it erases a
    project.
    """
    merged = merge(home, file, lambda question: confirm(question, yes))
    for doubt in doubts_on(home, merged.in_force):
        say(f"Warning: {doubt}", err=True)
    records, rules = count(sum(merged.records.values()), "record"), count(len(merged.rules), "rule")
    lines = [f"Merged {records} and {rules} that you decided on."]
    if (inbox := waiting(home)).proposed:
        lines.append(f"In the Inbox: {proposal_count(inbox.proposed, inbox.weaker)}.")
    if merged.in_force:
        lines.append(f"Now in force here: {', '.join(merged.in_force)}.")
    if merged.out_of_force:
        lines.append(f"No longer in force: {', '.join(merged.out_of_force)}.")
    if merged.forgotten:
        lines.append(f"Removed {count(merged.forgotten, 'record')} that the other machine had forgotten.")
    if merged.left_out:
        lines.append(f"Left out {count(merged.left_out, 'record')} from a time when their project was forgotten.")
    for lost in merged.lost:
        where = "here" if lost.here else "in the pack"
        lines.append(f'Not kept, for a later edit: the {lost.part} of {lost.rule} {where}, "{lost.value}".')
    return Result(merge_view(merged), "\n".join(lines))
