"""What the person says about prompts: a label, a sample to calibrate on, or that one be forgotten."""

from functools import partial

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.dialogs.labelling import Labelling
from limbic_tui.console.drawing.content import BOLD, minute
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, paragraphs
from limbic_tui.console.shell.shell import Shell
from limbic_tui.model.event import Event, LabelName
from limbic_tui.model.project import project_name
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.replay import calibrate as calibration
from limbic_tui.replay.relabel import relabel as set_label
from limbic_tui.upkeep import forget as forgetting

WIDTHS = (6, 6, 6, 11, 8, 7)  # cells for each column of figures


async def relabel(ui: Shell, event: Event) -> None:
    if event.kind != "prompt":
        return ui.say(f"Only a prompt has a label, and this is of kind {event.kind}.")

    async def store(event: Event, name: LabelName, lesson: bool) -> None:
        await ui.write(lambda: set_label(ui.home, event.id, name, lesson))
        ui.say(f"Labelled it {name}{', a lesson' if lesson else ''}. z undoes it.")

    await ui.ask(Labelling("Change the label", [calibration.Card(event, "")], partial(ui.start, store)))


async def calibrate(ui: Shell) -> None:
    async def store(event: Event, name: LabelName, lesson: bool) -> None:
        await ui.write(lambda: calibration.answer(ui.home, event, name, lesson))

    cards = await ui.prepare(lambda: calibration.sample(ui.home, project=ui.data.project))
    await ui.ask(Labelling("What is this prompt?", cards, partial(ui.start, store), sample=True))
    found = await ui.work.write(lambda: calibration.calibrate(ui.home))  # queued behind the last answer
    await ui.ask(Ask("The labeller against your own labels", _agreement(found)))


def _agreement(found: calibration.Calibration) -> Page:
    def row(name: object, *cells: object) -> str:
        return f"{name!s:12}" + "".join(f"{cell!s:>{width}}" for cell, width in zip(cells, WIDTHS, strict=True))

    if not found.prompts:
        return [Line("No prompt has your label yet.")]
    return paragraphs(
        [Line((calibration.headline("It", found.local), BOLD))],
        [aside(row(*calibration.COLUMNS)), *(Line(row(*cells)) for cells in calibration.rows(found.local))],
        [aside(note) for note in (calibration.SCALE, *found.notes)],
    )


async def forget(ui: Shell, record: Event | Session) -> None:
    what: forgetting.What = "event" if isinstance(record, Event) else "session"
    if isinstance(record, Event):
        shown = record.text or record.step
    else:
        shown = f"{minute(record.ts)} in {project_name(record.project)}, with {count(record.prompts, 'prompt')}"
    page = [
        Line((shown, BOLD)),
        GAP,
        aside("Quotes in rules go too, and no replay brings it back. z cannot undo this."),
    ]
    if await ui.ask(Ask(f"Forget this {what} for good?", page, {"y": "forget it"}, "keep it")):
        forgot = await ui.write(lambda: forgetting.forget(ui.home, record.id, what))
        withdrawn = f" {count(len(forgot.rules_deleted), 'proposal')} went with it." if forgot.rules_deleted else ""
        ui.say(f"Forgot {count(forgot.events, 'event')} and {count(forgot.quotes, 'quote')}.{withdrawn}")
