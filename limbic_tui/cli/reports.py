"""Shows the audit, the profile and a session's story as plain text."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from limbic_tui.api.views.insight import report_view
from limbic_tui.cli.declare import Result
from limbic_tui.cli.shares import PARTIAL
from limbic_tui.cli.tables import paragraph, wrapped_table
from limbic_tui.cli.terminal import say
from limbic_tui.model.project import project_name
from limbic_tui.model.text import one_line
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.insight.base_rates import BaseRates
    from limbic_tui.insight.claims import Claim, Finding, Report, Topic
    from limbic_tui.insight.story import Story, Turning

tables_option = click.option("--tables", is_flag=True, help="Add the tables after the findings.")
UNTRIED = "A suggested rule is only a guess, until `limbic efficacy` has tested it."
TABLES_HINT = "--tables adds the tables, and --json gives the sessions behind each count."


def shown(home: Home, report: "Report", tables: bool, output: Path | None, force: bool) -> Result:
    """The report as a command's result. With an `output`, it is also saved there as Markdown, with its tables."""
    if output:
        from limbic_tui.insight.export import save_report

        save_report(home, report, output, force)
        say(f"Saved as {output}.", err=True)
    return Result(report_view(report), lambda: _report(report, tables))


def _report(report: "Report", tables: bool) -> str:
    from limbic_tui.insight.claims import CONFOUNDS

    where = f" of {project_name(report.project)}" if report.project else ""
    parts = [PARTIAL] if report.partial else []
    parts.append(paragraph(f"{report.title}{where}. {report.note}"))
    if report.enough:
        parts += [_finding(number, each) for number, each in enumerate(report.findings, 1)] or ["Nothing stands out."]
        # A change between two periods is never shown without what else may explain it.
        parts += [_topic(topic) for topic in report.tables if tables or topic.title == CONFOUNDS]
        hints = [UNTRIED if any(each.rule for each in report.findings) else "", "" if tables else TABLES_HINT]
        parts.append("\n".join(filter(None, hints)))
    return "\n\n".join(filter(None, parts))


def _finding(number: int, finding: "Finding") -> str:
    """The command is not wrapped, so that it can be copied."""
    does = f"  # {finding.does}" if finding.does else ""
    return f"{paragraph(finding.text, f'{number}. ')}\n   {one_line(finding.command)}{does}"


def _topic(topic: "Topic") -> str:
    columns = [column for column in zip(*map(_figures, topic.claims), strict=True) if any(column)]
    rows = list(zip(*columns, [claim.note for claim in topic.claims], strict=True))
    lines = [paragraph(line, "  ") for line in topic.lines]
    return "\n".join(
        filter(None, [topic.title.upper(), paragraph(topic.about), *lines, wrapped_table(None, rows, "  ")])
    )


def _figures(claim: "Claim") -> list[str]:
    from limbic_tui.insight.claims import short

    then = claim.before
    before = ["", "", ""]
    if then:
        before = [then.percent, f"{short(then.part)} of {short(then.whole)}" if then.whole else "", "->"]
    counted = claim.counted if claim.whole else ""
    return [claim.name, *before, claim.percent, counted, claim.bounds]


def story(found: "Story", before: "BaseRates") -> str:
    def when(each: "Turning") -> str:
        return each.ts[11:16] if each.ts[:10] == found.started[:10] else each.ts[5:16].replace("T", " ")

    facts = found.facts() | ({"Turned": f"{when(found.turned)} {found.turned.words}"} if found.turned else {})
    head = f"Session {found.session} in {project_name(found.project)}, {found.started[:10]}. Times are UTC."
    parts = ["\n".join([paragraph(head), *(paragraph(words, f"{name:8}") for name, words in facts.items())])]
    if wrong := [risk for risk in before.risks if risk.happened]:
        rows = [(f"{risk.seen.part:,} of {risk.seen.whole:,}", risk.mode.means) for risk in wrong]
        parts.append(wrapped_table(("Earlier sessions", "What went wrong here"), rows))
    if found.moments:
        parts.append(wrapped_table(("Time", "What happened"), [(when(each), each.words) for each in found.moments]))
    return "\n\n".join(parts)
