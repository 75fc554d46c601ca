"""Reads transcripts, proposes rules and counts their checks, all on this machine."""

from typing import TYPE_CHECKING

from limbic_tui.console.flows import spend
from limbic_tui.console.threads import in_thread
from limbic_tui.dream import local
from limbic_tui.measure import backtest
from limbic_tui.model.progress import Progress
from limbic_tui.oracle.setup import backend_status
from limbic_tui.replay import run
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.console.app import Console


async def replay(ui: "Console") -> None:
    replayed, said = await _run(ui, always=True)
    ui.say(said)
    _warn(ui, replayed)


async def catch_up(ui: "Console", first_run: bool) -> None:
    """At every start. It speaks only if there was something new, and a first run then offers the closer reading."""
    if not any(found.transcripts for found in await in_thread(lambda: run.survey(ui.home))):
        return
    replayed, said = await _run(ui, always=False)
    offer = first_run and replayed.prompts and (await in_thread(lambda: backend_status(ui.home))).ready
    notice = await ui.work.write(lambda: run.retention_notice(ui.home))
    if replayed.prompts or notice or replayed.partial:
        # An offer on the status line, since a dialog could open under a key that was meant for the Inbox.
        ui.say(" ".join(filter(None, (said, await spend.offer(ui) if offer else "", notice))))
    _warn(ui, replayed)


async def _run(ui: "Console", always: bool) -> tuple[run.Replayed, str]:
    try:
        return await ui.work.job("Looking for transcripts", lambda progress: _everything(ui.home, progress, always))
    finally:
        await ui.navigator.refresh()


def _everything(home: Home, progress: Progress, always: bool) -> tuple[run.Replayed, str]:
    replayed = run.replay(home, progress)
    said = [replayed.headline()]
    if not progress.cancelled and (always or replayed.files or not home.rules.all()):
        progress.report("Looking for lessons", 0, 0)
        said.append(local.dream(home, progress).summary())
    if not progress.cancelled:
        backtest.catch_up(home, progress)
    return replayed, " ".join(said)


def _warn(ui: "Console", replayed: run.Replayed) -> None:
    if replayed.warnings:
        ui.status.error = " ".join(replayed.warnings)
