"""Acts on a verdict. What changes one of the person's own files shows its diff first."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.drawing.diff import diff_page
from limbic_tui.console.drawing.page import Line, paragraphs, warning
from limbic_tui.console.shell.shell import Shell
from limbic_tui.decide import rules
from limbic_tui.history.stops import mark_wrong
from limbic_tui.measure import retest as retesting
from limbic_tui.model.errors import Changed
from limbic_tui.model.exposure import Stop
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home


class Planned(Protocol):
    @property
    def diff(self) -> str: ...
    @property
    def notes(self) -> Sequence[str]: ...


P = TypeVar("P", bound=Planned)


async def retest(ui: Shell, rule: Rule) -> None:
    title = f"Retest {rules.title(rule)}"
    if await agreed(ui, title, lambda: retesting.plan(ui.home, [rule.id]), retesting.apply):
        ui.say(f"The test of {rules.title(rule)} starts again. z undoes it.")


async def retire(ui: Shell, rule: Rule) -> None:
    title = f"Retire {rules.title(rule)}"
    if await agreed(ui, title, lambda: retesting.retire_plan(ui.home, rule.id), retesting.apply):
        ui.say(f"Retired {rules.title(rule)}. z undoes it.")


async def stop(ui: Shell, rule: Rule) -> None:
    await ui.write(lambda: retesting.stop_testing(ui.home, rule.id))
    ui.say(f"Every session now gets {rules.title(rule)}. z undoes it.")


async def wrong(ui: Shell, stop: Stop) -> None:
    await ui.write(lambda: mark_wrong(ui.home, stop.id, not stop.wrong))
    ui.say("Marked as a right stop." if stop.wrong else "Marked as a wrong stop. w takes that back; e edits the check.")


async def agreed(ui: Shell, title: str, plan: Callable[[], P], apply: Callable[[Home, P], object]) -> P | None:
    """Show a plan and carry it out on a yes. If its file changes meanwhile, the person sees the new diff."""
    stale: list[Line] = []
    while True:
        planned = await ui.prepare(plan)
        page = paragraphs(
            stale, [Line(note) for note in planned.notes], diff_page(planned.diff) or [Line("No file changes.")]
        )
        if not await ui.ask(Ask(title, page, {"y": "write it" if planned.diff else "do it"}, wide=True)):
            return None
        try:
            await ui.write(partial(apply, ui.home, planned))
        except Changed as error:
            stale = [warning(f"{error.message} Nothing was written; this is the new diff.")]
        else:
            return planned
