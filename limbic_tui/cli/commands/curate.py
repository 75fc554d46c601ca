"""`limbic curate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from limbic_tui.api.views.measure import curation_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.model.text import count, cut
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.measure.curate import Curated, Line

WIDTH = 100  # of a sentence in a table
ADDITIONS_SHOWN = 10
_NEXT_STEP = {"note": "reword"}  # an instruction file's line is a note already


@subcommand(
    "Rules",
    "limbic curate                         the files that the agents load here",
    "limbic curate --claude-md AGENTS.md   one file",
    "limbic curate --propose               send the lines that need more force to the Inbox",
)
@project_option
@click.option("--claude-md", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Read only this file.")
@click.option("--propose", is_flag=True, help="Propose a reminder or a guard for each line that calls for one.")
@llm_options
def command(home: Home, project: str | None, claude_md: Path | None, propose: bool, llm: Wanted | None) -> Result:
    """Hold CLAUDE.md and AGENTS.md against your history.

    Shows which lines the agent keeps breaking, which proposals they cover or contradict, and what could be added. The
    files are never changed.
    """
    from limbic_tui.measure.curate import curate

    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        result = curate(home, project, claude_md, propose, oracle, progress)
    return reported(Result(curation_view(result), lambda: _text(result)), oracle)


def _troubled(line: "Line") -> tuple[object, ...]:
    broken = f"{line.broken} of {line.applied}" if line.check else "no check"
    return (line.place, broken, len(line.corrections), _NEXT_STEP.get(line.escalate, line.escalate), line.text)


def _text(result: "Curated") -> str:
    lines = result.lines
    troubled = [_troubled(line) for line in lines if line.broken or line.corrections]
    sections = (
        ("Broken, or said again", ("Line", "Sessions broken", "Said again", "Next", "Text"), troubled),
        (
            "Already covered",
            ("Line", "Rule", "Text"),
            [(line.place, id, line.text) for line in lines for id in line.covers],
        ),
        (
            "Contradicted",
            ("Line", "By", "Text"),
            [(line.place, id, line.text) for line in lines for id in line.contradicts],
        ),
        (
            "Could be added",
            ("Rule", "Said", "Text"),
            [(a.rule, a.said, a.text) for a in result.additions[:ADDITIONS_SHOWN]],
        ),
    )
    parts = [result.summary()]
    for title, head, rows in sections:
        if rows:
            parts.append(f"{title}\n" + table(head, [(*cells, cut(str(text), WIDTH)) for *cells, text in rows]))
    if result.proposed:
        parts.append(f"{count(len(result.proposed), 'proposal')} now in the Inbox: {', '.join(result.proposed)}.")
    elif any(line.escalate in ("remind", "guard") for line in lines):
        parts.append("Sessions from before a line was written count too. --propose sends these steps to the Inbox.")
    return "\n\n".join(parts)
