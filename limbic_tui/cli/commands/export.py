"""`limbic export`."""

from pathlib import Path

import click
from msgspec.structs import replace

from limbic_tui.api.views.insight import export_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import force_option, project_option
from limbic_tui.model.text import count
from limbic_tui.store.home import Home

ON_TRIAL = (
    "An agent that reads this file gets its rules in every session, which spoils the holdout of {}. "
    "`limbic graduate` moves a rule into an instruction file once it is proven."
)
WITHHELD = "{} left out for a holdout, because an agent ran this. Run it in your own terminal to get all."


@subcommand("Reports", "limbic export --project .", "limbic export --output notes/lessons.md", "limbic export -o -")
@project_option
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    default="CLAUDE_STRATEGIES.md",
    help="The file, or - to print [CLAUDE_STRATEGIES.md].",
)
@click.option("--tokens", type=click.IntRange(100), default=4000, metavar="N", help="About how long it may be [4000].")
@force_option
def command(home: Home, project: str | None, output: str, tokens: int, force: bool) -> Result:
    """Write the accepted rules and strategies to one Markdown file."""
    from limbic_tui.insight.export import exported, save

    found = exported(home, project, tokens)
    notes = []
    if found.left_out:
        notes.append(f"No room for {', '.join(found.left_out)}. --tokens allows more.")
    if found.on_trial:
        notes.append(ON_TRIAL.format(", ".join(found.on_trial)))
    if found.withheld:
        notes.append(WITHHELD.format(count(found.withheld, "rule")))
    if not found.rules and not notes and not Path(output).is_file():
        return Result(
            export_view(found), "No rule is accepted yet, so nothing was written. `limbic rules` lists the proposals."
        )
    if output == "-":
        return Result(export_view(found), found.text.rstrip("\n"), warnings=notes)
    save(home, found.text, Path(output), force)
    lines = [f"Wrote {count(len(found.rules), 'rule')} to {output}, about {count(found.tokens, 'token')}."]
    saved = replace(found, file=str(Path(output).expanduser().absolute()))
    return Result(export_view(saved), "\n".join([*lines, *notes]))
