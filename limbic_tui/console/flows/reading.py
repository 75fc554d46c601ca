"""Has a model read the history: the one question of a first run, its key, and the choice to do it daily."""

import asyncio

from limbic_tui.console.actions import key_of
from limbic_tui.console.dialogs.dialog import Ask, Unprompted
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, field
from limbic_tui.console.flows import spend
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.deliver.settings import change_setting
from limbic_tui.dream import offer
from limbic_tui.dream.after_replay import read_and_dream
from limbic_tui.dream.offer import Estimate
from limbic_tui.model.text import count
from limbic_tui.oracle.report import dollars
from limbic_tui.oracle.setup import BackendStatus, backend_status, stay_with

QUESTION = "Let your own agent's model read this?"
SENDS = (
    "Your prompts, the sentences of your rules and, for labelling, the end of the agent's turn before each prompt. "
    "Secrets are removed first."
)
LOOK_AGAIN = 0.2  # seconds between looks at whether another dialog has closed


async def ask_once(ui: Shell, estimate: Estimate) -> None:
    """The question of a first run. Whatever the answer, it is not asked again."""
    backend = await in_thread(lambda: backend_status(ui.home))
    while ui.screen is not ui.frame.screen or ui.screen.focused is ui.search:
        await asyncio.sleep(LOOK_AGAIN)
    answer = await ui.ask(Unprompted(QUESTION, _page(ui, estimate, backend), {"y": "read it", "n": "no"}))
    await ui.work.write(lambda: offer.note_asked(ui.home))
    if answer == "y":
        await _read(ui)
    else:
        ui.say(f"Nothing was sent, and limbic will not ask again. {key_of('model')} does it at any time.")


async def read(ui: Shell) -> None:
    if ui.demo:
        return ui.say(spend.NOT_IN_DEMO)
    ui.work.require_idle()
    backend, estimate = await ui.prepare(lambda: (spend.ready_backend(ui.home), offer.estimate(ui.home)))
    if not estimate.report.calls and not estimate.report.cache_hits:
        return ui.say(f"There is nothing to ask a model. {estimate.report.summary()}")
    if await ui.ask(Ask(QUESTION, _page(ui, estimate, backend), {"y": "read it"})):
        await ui.work.write(lambda: offer.note_asked(ui.home))
        await _read(ui)


async def switch_daily(ui: Shell) -> None:
    if ui.demo:
        return ui.say(spend.NOT_IN_DEMO)
    config = ui.home.config()
    if config.read_daily:
        await ui.write(lambda: change_setting(ui.home, "read_daily", False))
        return ui.say("A model now reads only when you ask.")
    backend = await ui.prepare(lambda: spend.ready_backend(ui.home))
    page = [
        Line("After a session ends, limbic would have a model read what is new, without asking you."),
        GAP,
        field("Sends", SENDS),
        *spend.destination(backend),
        field("At most", f"once a day, {dollars(config.max_cost)} a run and {dollars(config.monthly_cost)} a month"),
        GAP,
        aside("It needs the hooks. The Overview shows the spend, and the same key switches it off."),
        aside("`limbic config monthly_cost` sets the cap."),
    ]
    if await ui.ask(Ask("Let it read by itself?", page, {"y": "switch it on"})):
        await ui.work.write(lambda: stay_with(ui.home, backend))
        await ui.write(lambda: change_setting(ui.home, "read_daily", True))
        ui.say("A model will read what is new after your sessions, at most once a day.")


def _page(ui: Shell, estimate: Estimate, backend: BackendStatus) -> Page:
    report = estimate.report
    cards = f" The first cards come within {count(estimate.card_calls, 'call')}." if estimate.card_calls else ""
    rest = " The caps leave the rest for another run." if report.stopped else ""
    cost = f"about {spend.money(report.cost)}" + (", at an assumed price" if report.price_assumed else "")
    return [
        Line("It finds more of what you keep typing, and words it better."),
        GAP,
        field("Sends", SENDS),
        *spend.destination(backend),
        field("Takes", f"about {count(report.calls, 'call')} and {count(estimate.minutes, 'minute')}.{cards}{rest}"),
        field("Costs", "some of your subscription's quota, and no money" if backend.on_subscription else cost),
        spend.caps(ui.home.config()),
        GAP,
        aside("esc stops it, with nothing lost. No rule is accepted for you."),
        aside(f"A yes is for this one run. {key_of('read daily')} lets it read by itself after sessions."),
    ]


async def _read(ui: Shell) -> None:
    await spend.with_progress(
        ui, "Reading your prompts", lambda oracle: read_and_dream(ui.home, oracle, on_cards=ui.reload_soon).summary()
    )
