"""Shows the audit, the profile, a pre-mortem and a session's story as plain text."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from limbic_tui.api.views.insight import report_view
from limbic_tui.cli.declare import Result
from limbic_tui.cli.shares import PARTIAL
from limbic_tui.cli.terminal import say
from limbic_tui.model.project import project_name
from limbic_tui.model.text import one_line
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.insight.claims import Claim, Report, Topic
    from limbic_tui.insight.story import Premortem, Story, Turning

NARROWEST = 24  # columns; with less room, a table's last column goes on a line of its own


def shown(home: Home, report: "Report", output: Path | None, force: bool) -> Result:
    if output:
        from limbic_tui.insight.export import save_report

        save_report(home, report, output, force)
        say(f"Saved as {output}.", err=True)
    return Result(report_view(report), lambda: _report(report))


def _report(report: "Report") -> str:
    where = f" of {project_name(report.project)}" if report.project else ""
    parts = [PARTIAL * report.partial, _filled(f"{report.title}{where}. {report.note}"), *map(_topic, report.topics)]
    return "\n\n".join(
        filter(
            None, [*parts, "--json, or the console's Overview, gives the sessions behind each count." * report.enough]
        )
    )


def _topic(topic: "Topic") -> str:
    rows = [_row(claim) for claim in topic.claims]
    filled = [at for at in range(len(rows[0])) if any(row[at] for row in rows)] if rows else []
    body = _table([["", *(row[at] for at in filled if at != len(row) - 1), row[-1]] for row in rows])
    lines = [_filled(line, "  ") for line in topic.lines]
    return "\n".join(filter(None, [topic.title.upper(), _filled(topic.about), *lines, body]))


def _filled(words: str, lead: str = "") -> str:
    """Wrapped to the terminal, and hanging under the end of `lead`."""
    from rich.cells import cell_len

    hang = cell_len(lead)
    room = max(shutil.get_terminal_size((120, 24)).columns - hang, NARROWEST)
    lines = textwrap.wrap(one_line(words), room, break_long_words=False, break_on_hyphens=False)
    return (lead + f"\n{' ' * hang}".join(lines)).rstrip()


def _table(rows: Sequence[Sequence[str]]) -> str:
    """The last column is wrapped. Shares stand to the right."""
    from rich.cells import cell_len

    if not rows:
        return ""
    cells = [[one_line(cell) for cell in row[:-1]] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def pad(cell: str, width: int) -> str:
        space = " " * (width - cell_len(cell))
        return f"{space}{cell}  " if cell.endswith("%") or cell == "-" else f"{cell}{space}  "

    leads = ["".join(map(pad, row, widths)) for row in cells]
    if shutil.get_terminal_size((120, 24)).columns - len(leads[0]) >= min(NARROWEST, max(len(r[-1]) for r in rows)):
        return "\n".join(_filled(row[-1], lead) for lead, row in zip(leads, rows, strict=True))
    lines = (line for lead, row in zip(leads, rows, strict=True) for line in (lead, _filled(row[-1], " " * 6)))
    return "\n".join(line.rstrip() for line in lines if line)


def _row(claim: "Claim") -> list[str]:
    from limbic_tui.insight.claims import short

    then = claim.before
    before = [then.percent, f"{short(then.part)} of {short(then.whole)}" if then.whole else "", "->"] if then else []
    counted = claim.counted if claim.whole else ""
    return [claim.name, *before, claim.percent, counted, claim.bounds, claim.note]


def premortem(found: "Premortem") -> str:
    parts = [_filled(found.note), *_risks(found)]
    for risk in found.risks:
        advice = (_filled(risk.sign, "  Early sign: "), _filled(risk.prevention, "  Prevention: "))
        parts.append("\n".join([_filled(f"{risk.mode.capitalize()}, {risk.percent}: {risk.means}"), *advice]))
    if found.strategies:
        parts.append("\n".join(["From earlier work:", *(_filled(text, "  ") for text in found.strategies)]))
    return "\n\n".join(parts)


def _risks(found: "Premortem") -> Iterator[str]:
    if found.risks:
        past = found.risks[0].happened is not None
        rows = (
            (r.mode, r.percent, r.basis, f"{r.part:,} of {r.whole:,}", "yes" * bool(r.happened)) for r in found.risks
        )
        yield _table([("Risk", "Chance", "From", "Earlier", "Happened" * past), *rows])


def story(found: "Story") -> str:
    def when(each: "Turning") -> str:
        return each.ts[11:16] if each.ts[:10] == found.started[:10] else each.ts[5:16].replace("T", " ")

    facts = found.facts() | ({"Turned": f"{when(found.turned)} {found.turned.words}"} if found.turned else {})
    head = f"Session {found.session} in {project_name(found.project)}, {found.started[:10]}. Times are UTC."
    parts = ["\n".join([_filled(head), *(_filled(words, f"{name:8}") for name, words in facts.items())])]
    parts += [_filled(found.predicted.note), *_risks(found.predicted)]
    if found.moments:
        parts.append(_table([("Time", "What happened"), *((when(each), each.words) for each in found.moments)]))
    return "\n\n".join(parts)
