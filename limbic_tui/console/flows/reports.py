"""Reports that are read and closed: the brief, the doctor, the audit, the profile and the instruction files."""

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.drawing.content import BAD, BOLD, GOOD, MUTED, WARN, fit, text
from limbic_tui.console.drawing.page import Line, aside, heading, paragraphs, warning
from limbic_tui.console.overview.report import audit_sheet, profile_sheet
from limbic_tui.console.rule_pages.instructions import Instructions
from limbic_tui.console.shell.shell import Shell
from limbic_tui.deliver.publish import preview
from limbic_tui.measure import curate as curating
from limbic_tui.model.progress import Progress
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.text import count
from limbic_tui.upkeep.doctor import doctor as diagnose

_STATES = {"ok": GOOD, "note": WARN, "problem": BAD}


async def brief(ui: Shell) -> None:
    """Preview the brief of the chosen project, or else of the selected rule's."""
    scopes = (each.scope for each in ui.frame.subjects if isinstance(each, Rule) and each.scope != GLOBAL)
    project = ui.data.project or next(scopes, None)
    due, config = await ui.prepare(lambda: (preview(ui.home, project), ui.home.config()))
    used = f"{len(due.given)} of {count(config.max_rules, 'rule')}, {due.chars:,} of {config.max_chars:,} characters"
    page = paragraphs(
        [heading("At its start", (used, MUTED)), *map(Line, (due.text or "Nothing.").split("\n"))],
        [heading("Only at their step"), *(Line(rule.text, "- ") for rule in due.later)] if due.later else (),
        [heading("Did not fit", "neither delivered nor held out"), *(warning(rule.text) for rule in due.left_out)]
        if due.left_out
        else (),
        [aside("This is before the draw, which leaves out each rule in its share of sessions. p chooses the project.")],
    )
    where = f"in {project_name(project)}" if project else "in any folder"
    await ui.ask(Ask(f"What a new session {where} gets", page, wide=True))


async def doctor(ui: Shell) -> None:
    diagnosis = await ui.prepare(lambda: diagnose(ui.home))
    page = [
        Line(
            text(finding.message, (f"\n{finding.hint}" if finding.hint else "", MUTED)),
            text(fit((finding.state, _STATES.get(finding.state, MUTED)), 9), fit((finding.topic, BOLD), 14)),
        )
        for finding in diagnosis.findings
    ]
    await ui.ask(Ask("Doctor: " + ("all is well" if diagnosis.ok else "something is wrong"), page, wide=True))


def audit(ui: Shell) -> None:
    ui.navigator.open(audit_sheet())


def profile(ui: Shell) -> None:
    ui.navigator.open(profile_sheet())


async def curate(ui: Shell) -> None:
    found = await ui.work.job("Curating", lambda progress: curating.curate(ui.home, ui.data.project, progress=progress))
    ui.navigator.open(Instructions(found))


async def escalate(ui: Shell) -> None:
    def propose(progress: Progress) -> curating.Curated:
        return curating.curate(ui.home, ui.data.project, propose=True, progress=progress)

    proposed = (await ui.work.job("Curating", propose)).proposed
    ui.navigator.reload(gentle=True)
    ui.say(
        f"{count(len(proposed), 'proposal')} now in the Inbox."
        if proposed
        else "No line calls for a reminder or a guard."
    )
