"""Shows the audit, the profile, a pre-mortem and a session's story as plain text."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from limbic_tui.cli.kit import Result, say, table
from limbic_tui.cli.shares import PARTIAL
from limbic_tui.model.project import project_name
from limbic_tui.model.text import one_line
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.insight.report import Claim, Report, Topic
    from limbic_tui.insight.story import Premortem, Story

ADVISED = 3  # the likeliest risks come with their sign and their prevention
output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Also save it as Markdown in this file."
)
force_option = click.option("--force", is_flag=True, help="Replace a file that limbic did not write, with a backup.")


def shown(home: Home, report: "Report", output: Path | None, force: bool) -> Result:
    if output:
        from limbic_tui.service.export import save_report

        save_report(home, report, output, force)
        say(f"Saved as {output}.", err=True)
    return Result(report, lambda: _report(report))


def _report(report: "Report") -> str:
    where = f" of {project_name(report.project)}" if report.project else ""
    parts = [PARTIAL * report.partial, f"{report.title}{where}. {report.note}", *map(_topic, report.topics)]
    return "\n\n".join(filter(None, [*parts, "--json gives the sessions behind each count." * report.enough]))


def _topic(topic: "Topic") -> str:
    rows = [_row(claim) for claim in topic.claims]
    filled = [at for at in range(len(rows[0])) if any(row[at] for row in rows)] if rows else []
    body = table([""] * len(filled), ([row[at] for at in filled] for row in rows)).split("\n")[1:] if rows else []
    lines = [*map(one_line, topic.lines), *body]
    return "\n".join([f"{topic.title.upper()}  {topic.about}".rstrip(), *(f"  {line}" for line in lines)])


def _row(claim: "Claim") -> list[str]:
    before = [claim.before.percent, claim.before.counted, "->"] if claim.before else []
    counted = claim.counted if claim.whole else ""
    return [claim.name, *before, claim.percent, counted, claim.bounds, claim.note]


def premortem(found: "Premortem") -> str:
    parts = [found.note, *_risks(found)]
    parts += [
        f"{r.mode}: {r.means}\n  Early sign: {r.sign}\n  Prevention: {r.prevention}" for r in found.risks[:ADVISED]
    ]
    if found.strategies:
        parts.append("\n".join(["From earlier work:", *(f"  {one_line(text)}" for text in found.strategies)]))
    return "\n\n".join(parts)


def _risks(found: "Premortem") -> Iterator[str]:
    if found.risks:
        past = found.risks[0].happened is not None
        rows = (
            (
                r.mode,
                f"{r.chance:.0%}",
                r.basis,
                f"{r.part:,} of {r.whole:,}",
                "yes" * bool(r.happened) if past else r.prevention,
            )
            for r in found.risks
        )
        yield table(("Risk", "Chance", "From", "Earlier", "Happened" if past else "Prevention"), rows)


def story(found: "Story") -> str:
    facts = found.facts() | ({"Turned": f"{found.turned.ts[11:16]} {found.turned.words}"} if found.turned else {})
    head = f"Session {found.session} in {project_name(found.project)}, {found.started[:10]}. Times are UTC."
    parts = ["\n".join([head, *(f"{name:8}{words}" for name, words in facts.items())])]
    parts += [found.predicted.note, *_risks(found.predicted)]
    if found.moments:
        parts.append(table(("Time", "What happened"), ((each.ts[11:16], each.words) for each in found.moments)))
    return "\n\n".join(parts)
