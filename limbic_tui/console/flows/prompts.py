"""What the person says about prompts: a label, a sample to calibrate on, or that one be forgotten."""

from typing import TYPE_CHECKING

from limbic_tui.console import naming
from limbic_tui.console.content import BOLD, minute
from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.dialogs.labelling import Labelling
from limbic_tui.console.page import GAP, Line, aside
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.service import forget as forgetting
from limbic_tui.service.relabel import relabel as set_label

if TYPE_CHECKING:
    from limbic_tui.console.app import Console


async def relabel(ui: "Console", event: Event) -> None:
    if event.kind != "prompt":
        return ui.say(f"Only a prompt has a label, and this is of kind {event.kind}.")
    if given := await ui.ask(Labelling("Change the label", event)):
        labelled = await ui.write(lambda: set_label(ui.home, event.id, *given))
        ui.say(f"Labelled it {naming.label_name(labelled.label)}{', a lesson' * labelled.lesson}. z undoes it.")


async def forget(ui: "Console", record: Event | Session) -> None:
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
