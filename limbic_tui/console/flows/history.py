"""Reads transcripts, proposes rules and counts their checks, all on this machine."""

from msgspec.structs import replace

from limbic_tui.console.flows import reading
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.dream import offer
from limbic_tui.dream.offer import Estimate
from limbic_tui.dream.run import first_cards, replay_and_dream
from limbic_tui.measure import backtest
from limbic_tui.model.progress import Progress
from limbic_tui.replay import run
from limbic_tui.store.home import Home

LOOKING = "Looking for transcripts"


async def replay(ui: Shell) -> None:
    try:
        replayed, said = await ui.work.job(LOOKING, lambda progress: _everything(ui.home, progress, always=True))
    finally:
        await ui.navigator.refresh()
    ui.say(said)
    _warn(ui, replayed)


async def replay_at_start(ui: Shell) -> None:
    """Replay at start-up, saying so only if something was new. Then ask, once, whether a model may read too."""

    def job(progress: Progress) -> tuple[run.Replayed, str, Estimate | None]:
        if glanced := first_cards(ui.home, progress):
            ui.reload_soon()
        # The estimate is part of the job, so that the question is on the screen as soon as the first cards are.
        return *_everything(ui.home, progress, always=False, glanced=glanced), _worth_asking(ui.home, progress)

    if not any(found.transcripts for found in await in_thread(lambda: run.survey(ui.home))):
        return
    try:
        replayed, said, estimate = await ui.work.job(LOOKING, job)
    finally:
        await ui.navigator.refresh()
    if replayed.prompts or replayed.partial:
        ui.say(said)
    _warn(ui, replayed)
    if estimate:
        await reading.ask_once(ui, estimate)
    if notice := await ui.work.write(lambda: run.retention_notice(ui.home)):  # last, since it is given only once
        ui.say(f"{ui.status.message} {notice}".strip())


def _worth_asking(home: Home, progress: Progress) -> Estimate | None:
    if progress.cancelled or not offer.is_due(home):
        return None
    estimate = offer.estimate(home, progress)
    return estimate if estimate.card_calls and not progress.cancelled else None


def _everything(home: Home, progress: Progress, always: bool, glanced: bool = False) -> tuple[run.Replayed, str]:
    """After a glance at the first cards, what is new or withdrawn since then would mislead, and is not told."""
    ran = replay_and_dream(home, progress, "always" if always else "if new")
    if ran.dreamed:
        dreamed = replace(ran.dreamed, new=(), dropped=()) if glanced else ran.dreamed
        return ran.replayed, f"{ran.replayed.headline()} {dreamed.summary()}"
    if not progress.cancelled:
        backtest.count_new_checks(home, progress)  # a dream would have counted them
    return ran.replayed, ran.replayed.headline()


def _warn(ui: Shell, replayed: run.Replayed) -> None:
    if replayed.warnings:
        ui.status.error = " ".join(replayed.warnings)
