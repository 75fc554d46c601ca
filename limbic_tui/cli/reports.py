"""Shows the audit, the profile, a pre-mortem and a session's story as plain text."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from limbic_tui.api.views.insight import report_view
from limbic_tui.cli.declare import Result
from limbic_tui.cli.shares import PARTIAL
from limbic_tui.cli.tables import paragraph, wrapped_table
from limbic_tui.cli.terminal import say
from limbic_tui.model.project import project_name
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.insight.claims import Claim, Report, Topic
    from limbic_tui.insight.story import Premortem, Story, Turning

SESSIONS_HINT = "--json, or the console's Overview, gives the sessions behind each count."


def shown(home: Home, report: "Report", output: Path | None, force: bool) -> Result:
    """The report as a command's result. With an `output`, it is also saved there as Markdown."""
    if output:
        from limbic_tui.insight.export import save_report

        save_report(home, report, output, force)
        say(f"Saved as {output}.", err=True)
    return Result(report_view(report), lambda: _report(report))


def _report(report: "Report") -> str:
    where = f" of {project_name(report.project)}" if report.project else ""
    parts = [PARTIAL] if report.partial else []
    parts += [paragraph(f"{report.title}{where}. {report.note}"), *map(_topic, report.topics)]
    if report.enough:
        parts.append(SESSIONS_HINT)
    return "\n\n".join(parts)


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


def premortem(found: "Premortem") -> str:
    parts = [paragraph(found.note), *_risks(found)]
    for risk in found.risks:
        advice = (paragraph(risk.sign, "  Early sign: "), paragraph(risk.prevention, "  Prevention: "))
        parts.append("\n".join([paragraph(f"{risk.mode.capitalize()}, {risk.percent}: {risk.means}"), *advice]))
    if found.strategies:
        parts.append("\n".join(["From earlier work:", *(paragraph(text, "  ") for text in found.strategies)]))
    return "\n\n".join(parts)


def _risks(found: "Premortem") -> Iterator[str]:
    """The table of risks, if there are any. For a past session it also says which of them came true."""
    if found.risks:
        past = any(risk.happened is not None for risk in found.risks)
        rows = [
            (risk.mode, risk.percent, risk.basis, f"{risk.part:,} of {risk.whole:,}", "yes" if risk.happened else "")
            for risk in found.risks
        ]
        yield wrapped_table(("Risk", "Chance", "From", "Earlier", "Happened" if past else ""), rows)


def story(found: "Story") -> str:
    def when(each: "Turning") -> str:
        return each.ts[11:16] if each.ts[:10] == found.started[:10] else each.ts[5:16].replace("T", " ")

    facts = found.facts() | ({"Turned": f"{when(found.turned)} {found.turned.words}"} if found.turned else {})
    head = f"Session {found.session} in {project_name(found.project)}, {found.started[:10]}. Times are UTC."
    parts = ["\n".join([paragraph(head), *(paragraph(words, f"{name:8}") for name, words in facts.items())])]
    parts += [paragraph(found.predicted.note), *_risks(found.predicted)]
    if found.moments:
        parts.append(wrapped_table(("Time", "What happened"), [(when(each), each.words) for each in found.moments]))
    return "\n\n".join(parts)
