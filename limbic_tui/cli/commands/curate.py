"""`limbic curate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from limbic_tui.api.views.measure import curation_view, opened_line_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import progress_bar
from limbic_tui.model.text import SHORT_SESSION_ID, count, cut, one_line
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
    "limbic curate --line CLAUDE.md:31     the steps and prompts behind its counts",
    "limbic curate --propose               send the lines that need more force to the Inbox",
)
@project_option
@click.option("--claude-md", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Read only this file.")
@click.option("--line", "place", metavar="FILE:N", help="List the steps that broke this line, and the prompts for it.")
@click.option("--propose", is_flag=True, help="Propose a reminder or a guard for each line that calls for one.")
@llm_options
def command(
    home: Home, project: str | None, claude_md: Path | None, place: str | None, propose: bool, llm: Wanted | None
) -> Result:
    """Hold CLAUDE.md, AGENTS.md and the agent's memory against your history.

    Shows which lines the agent keeps breaking, which proposals they cover or contradict, and what could be added. The
    files are never changed.
    """
    from limbic_tui.measure.curate import curate, lines_at

    with progress_bar() as progress, model_run(home, llm, progress) as oracle:
        result = curate(home, project, claude_md, propose, oracle, progress)
    if place:
        return reported(_opened(home, lines_at(result, place)), oracle)
    return reported(Result(curation_view(result), lambda: _text(result, propose)), oracle)


def _opened(home: Home, lines: list["Line"]) -> Result:
    from limbic_tui.measure.curate import prompts_of, steps_of

    views, parts = [], []
    for line in lines:
        steps, prompts, tested = steps_of(home, line), prompts_of(home, line), line.tested
        views.append(opened_line_view(line, steps, prompts))
        about = [f"Check: {tested.says}", tested.summary, *tested.flags] if tested.checked else [tested.says]
        parts.append("\n".join([f"{line.written.place}  {line.written.sentence}", *about]))
        parts.append(_dated("Step", [(step.ts, step.session, step.what) for step in steps]))
        parts.append(_dated("You said", [(event.ts, event.session, event.text) for event in prompts]))
    return Result({"lines": views}, lambda: "\n\n".join(filter(None, parts)))


def _dated(title: str, found: list[tuple[str, str, str]]) -> str:
    rows = [(ts[:10], session[:SHORT_SESSION_ID], cut(one_line(text), WIDTH)) for ts, session, text in found]
    return table(("Day", "Session", title), rows) if rows else ""


def _troubled(line: "Line") -> tuple[object, ...]:
    step = _NEXT_STEP.get(line.escalate, line.escalate)
    return (line.written.place, _broken(line), len(line.corrections), step, line.written.rule.text)


def _broken(line: "Line") -> str:
    if not line.tested.checked:
        return "no check"
    return "doubtful check" if line.tested.flags else line.tested.figure


def _linked(line: "Line", rule: str) -> tuple[object, ...]:
    return (line.written.place, rule, line.written.rule.text)


def _text(result: "Curated", propose: bool) -> str:
    lines = result.lines
    troubled = [_troubled(line) for line in lines if line.tested.broken or line.corrections]
    sections = (
        ("Broken, or said again", ("Line", "Broken", "Said again", "Next", "Text"), troubled),
        (
            "Already covered",
            ("Line", "Rule", "Text"),
            [_linked(line, id) for line in lines for id in line.covers],
        ),
        (
            "Contradicted",
            ("Line", "By", "Text"),
            [_linked(line, id) for line in lines for id in line.contradicts],
        ),
        (
            "Could be added",
            ("Rule", "Said", "Text"),
            [(a.rule, a.said or "", a.text) for a in result.additions[:ADDITIONS_SHOWN]],
        ),
    )
    parts = [result.summary()]
    for title, head, rows in sections:
        if rows:
            parts.append(f"{title}\n" + table(head, [(*cells, cut(str(text), WIDTH)) for *cells, text in rows]))
    if troubled:
        parts.append("--line FILE:N lists the steps and prompts. Sessions from before a line was written count too.")
    if result.proposed:
        parts.append(f"{count(len(result.proposed), 'proposal')} now in the Inbox: {', '.join(result.proposed)}.")
    elif any(line.escalate in ("remind", "guard") for line in lines):
        hint = "--propose sends the reminders and guards to the Inbox."
        parts.append("Nothing new went to the Inbox." if propose else hint)
    return "\n\n".join(parts)
