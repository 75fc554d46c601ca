"""`limbic premortem`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from limbic_tui.api.views.insight import premortem_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import paragraph
from limbic_tui.model.text import SHORT_SESSION_ID, count, cut
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.insight.base_rates import BaseRates
    from limbic_tui.insight.premortem import Premortem

SHOWN = 3  # of the sessions, of each one's corrections, and of the risks; --json has them all
QUOTED = 140  # characters of a prompt


@subcommand("Reports", 'limbic premortem "fix the rounding of totals" --project .')
@click.argument("task", nargs=-1, required=True)
@project_option
def command(home: Home, task: tuple[str, ...], project: str | None) -> Result:
    """Show what you corrected in sessions like a task, and what will apply to it.

    Give TASK as you would to the agent. The rules and memories are those of the project, or of the working folder.
    """
    from limbic_tui.insight.premortem import premortem

    found = premortem(home, " ".join(task), project)
    return Result(premortem_view(found), lambda: _text(found))


def _text(found: "Premortem") -> str:
    sections = (
        _alike(found),
        _listed("Rules that a new session is due", [rule.text for rule in found.rules]),
        _listed("Strategies that concern it", found.strategies),
        _listed("Memories that share its words", [memory.text for memory in found.memories]),
        _usual(found.usual),
    )
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _alike(found: "Premortem") -> Iterator[str]:
    alike = found.alike
    if alike is None:
        yield paragraph("Earlier prompts are not shown to an agent while a rule is being tested.")
    elif not alike:
        yield "No earlier session began with a request like this one."
    else:
        corrected = [run for run in alike if run.corrections]
        began = f"{count(len(alike), 'earlier session')} began with a request like this one"
        yield paragraph(f"{began}. You corrected the agent in {len(corrected) or 'none'}.")
        for run in (corrected or alike)[:SHOWN]:
            yield paragraph(cut(run.prompts[0].text, QUOTED), f"  {run.session.ts[:10]}  {run.id[:SHORT_SESSION_ID]}  ")
            yield from (paragraph(cut(event.text, QUOTED), "    You said: ") for event in run.corrections[:SHOWN])


def _listed(title: str, texts: Sequence[str]) -> list[str]:
    return [f"{title}:", *(paragraph(text, "  - ") for text in texts)] if texts else []


def _usual(usual: "BaseRates") -> Iterator[str]:
    commonest = [risk for risk in usual.risks[:SHOWN] if risk.seen.part]
    yield paragraph(f"What goes wrong most often. {usual.note}" if commonest else usual.note)
    for mode, seen, _ in commonest:
        yield paragraph(f"In {seen.counted}: {mode.means}. {mode.prevention}", "  - ")
