"""Reads transcripts, proposes rules and counts their checks, all on this machine."""

from limbic_tui.console.flows import spend
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.dream.run import replay_and_dream
from limbic_tui.measure import backtest
from limbic_tui.model.progress import Progress
from limbic_tui.oracle.setup import backend_status
from limbic_tui.replay import run
from limbic_tui.store.home import Home


async def replay(ui: Shell) -> None:
    replayed, said = await _run(ui, always=True)
    ui.say(said)
    _warn(ui, replayed)


async def replay_at_start(ui: Shell, first_run: bool) -> None:
    """Replay at start-up, saying so only if something was new. A first run also offers the closer reading."""
    if not any(found.transcripts for found in await in_thread(lambda: run.survey(ui.home))):
        return
    replayed, said = await _run(ui, always=False)
    offer = first_run and replayed.prompts and (await in_thread(lambda: backend_status(ui.home))).ready
    notice = await ui.work.write(lambda: run.retention_notice(ui.home))
    if replayed.prompts or notice or replayed.partial:
        # An offer on the status line, since a dialog could open under a key that was meant for the Inbox.
        ui.say(" ".join(filter(None, (said, await spend.offer(ui) if offer else "", notice))))
    _warn(ui, replayed)


async def _run(ui: Shell, always: bool) -> tuple[run.Replayed, str]:
    try:
        return await ui.work.job("Looking for transcripts", lambda progress: _everything(ui.home, progress, always))
    finally:
        await ui.navigator.refresh()


def _everything(home: Home, progress: Progress, always: bool) -> tuple[run.Replayed, str]:
    ran = replay_and_dream(home, progress, "always" if always else "if new")
    if ran.dreamed:
        return ran.replayed, f"{ran.replayed.headline()} {ran.dreamed.summary()}"
    if not progress.cancelled:
        backtest.count_new_checks(home, progress)  # a dream would have counted them
    return ran.replayed, ran.replayed.headline()


def _warn(ui: Shell, replayed: run.Replayed) -> None:
    if replayed.warnings:
        ui.status.error = " ".join(replayed.warnings)
