"""What happens once the first frame is up: choose a tab, read what is new, and keep watch on the home."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from limbic_tui.console import flows, tabs
from limbic_tui.console.content import MUTED, WARN, ago, text
from limbic_tui.console.data import Data
from limbic_tui.console.flows import history
from limbic_tui.console.threads import in_thread
from limbic_tui.install.hooks import hook_health
from limbic_tui.store.cursors import partial

if TYPE_CHECKING:
    from limbic_tui.console.app import Console

WATCH = 2.0  # seconds between looks for what cron, a hook or an editor has changed


class Stock(NamedTuple):
    signature: object
    waiting: int
    partial: bool
    health: Content


async def start(ui: "Console") -> None:
    ui.data = Data(ui.home)
    await in_thread(lambda: _import(tabs))
    try:
        await take_stock(ui)
    finally:
        first_run = not ui.home.ledger.months()
        ui.navigator.begin("Inbox" if ui.navigator.waiting or first_run else "Overview")
    await in_thread(lambda: _import(flows))
    await in_thread(ui.data.warm_up)
    ui.navigator.reload(gentle=True)
    ui.set_interval(WATCH, lambda: ui.start(watch, ui))
    if not ui.demo:
        await history.replay_at_start(ui, first_run)


async def take_stock(ui: "Console", seen: bool = True) -> None:
    """Bring the tab bar and the status line up to date. `seen` says that the lists are being brought up to date too."""
    navigator = ui.navigator
    turn = navigator.stocktaking = navigator.stocktaking + 1
    stock = await in_thread(lambda: _stock(ui.data))
    if turn == navigator.stocktaking:
        navigator.waiting, navigator.partial, ui.status.health = stock.waiting, stock.partial, stock.health
        navigator.signature = stock.signature if seen else navigator.signature
        ui.redraw()


async def watch(ui: "Console") -> None:
    if ui.work.busy or ui.screen is not ui.frame.screen:
        await take_stock(ui, seen=False)
    else:
        await ui.navigator.refresh()


def _import(package: ModuleType) -> None:
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")


def _stock(data: Data) -> Stock:
    home = data.home
    signature, rules, hooks = data.signature(), home.rules.all(), hook_health(home)
    seen = max((health.last_seen for health in hooks), default="")
    if any(health.installed and health.problem for health in hooks) and seen:
        health = ("hooks need the doctor", WARN)
    elif any(health.installed for health in hooks):
        health = (f"hooks seen {ago(seen, home.now())}" if seen else "hooks not seen yet", MUTED)
    else:
        health = ("hooks not installed", WARN if any(rule.status == "accepted" for rule in rules) else MUTED)
    waiting = sum(rule.status == "proposed" and data.covers(rule) for rule in rules)
    return Stock(signature, waiting, partial(home), text(health))
