"""What happens once the first frame is up: choose a tab, read what is new, and keep watch on the home."""

from importlib import import_module

from limbic_tui.console.actions import ACTIONS
from limbic_tui.console.flows import history
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.tabs.table import tab_views
from limbic_tui.console.views.data import Data
from limbic_tui.history.records import is_empty

WATCH = 2.0  # seconds between looks for what cron, a hook or an editor has changed


async def start(ui: Shell) -> None:
    ui.frame.data = Data(ui.home)
    try:
        await ui.recount()
    finally:
        first_run = is_empty(ui.home)
        ui.navigator.begin(tab_views(), "Inbox" if ui.navigator.waiting or first_run else "Overview")
    await in_thread(_import_flows)
    await in_thread(ui.data.warm_up)
    ui.navigator.reload(gentle=True)
    ui.set_interval(WATCH, lambda: ui.start(watch, ui))
    if not ui.demo:
        await history.replay_at_start(ui)


async def watch(ui: Shell) -> None:
    if not ui.screen_stack:  # the timer can fire once more while the console closes
        return
    if ui.work.busy or ui.screen is not ui.frame.screen:
        await ui.recount(reloading=False)
    else:
        await ui.navigator.refresh()


def _import_flows() -> None:
    """Import every flow ahead of its key, which would otherwise wait for the import."""
    for module in {action.flow.partition(".")[0] for action in ACTIONS.values()}:
        import_module(f"limbic_tui.console.flows.{module}")
