"""`limbic export`."""

from pathlib import Path

import click
from msgspec.structs import replace

from limbic_tui.cli.kit import Result, project_option, say, subcommand
from limbic_tui.cli.reports import force_option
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
    """Write the approved rules and strategies to one Markdown file."""
    from limbic_tui.insight.export import exported, save

    found = exported(home, project, tokens)
    notes = [f"No room for {', '.join(found.left_out)}. --tokens allows more."] * bool(found.left_out)
    notes += [ON_TRIAL.format(", ".join(found.on_trial))] * bool(found.on_trial)
    notes += [WITHHELD.format(count(found.withheld, "rule"))] * bool(found.withheld)
    if not found.rules and not notes and not Path(output).is_file():
        return Result(found, "No rule is approved yet, so nothing was written. `limbic rules` lists the proposals.")
    if output == "-":
        for note in notes:
            say(note, err=True)
        return Result(found, found.text.rstrip("\n"))
    save(home, found.text, Path(output), force)
    lines = [f"Wrote {count(len(found.rules), 'rule')} to {output}, about {count(found.tokens, 'token')}."]
    return Result(replace(found, file=str(Path(output).expanduser().absolute())), "\n".join([*lines, *notes]))
