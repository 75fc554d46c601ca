"""Offers the hooks and the demo."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.drawing.diff import diff_page
from limbic_tui.console.drawing.page import GAP, Line, aside
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.decide import rule_files
from limbic_tui.install import hooks
from limbic_tui.install.summary import summary
from limbic_tui.store.home import Home

WHY = "Accepted rules reach {agent} through hooks. This adds them to {path}, keeps all else, and makes a backup."


async def after_accept(ui: Shell) -> None:
    """Offer the hooks after the first rule is accepted. Later, the status line and the card say they are missing."""

    def due() -> bool:
        first = sum(rule.binds for rule in rule_files.all_rules(ui.home)) == 1
        return first and not any(health.installed for health in hooks.hook_health(ui.home))

    if not ui.demo and await in_thread(due) and ui.screen is ui.frame.screen:
        await install(ui)


async def install(ui: Shell) -> None:
    """Offer the hooks for each agent that is on this machine and lacks them."""

    def plans() -> list[hooks.Plan]:
        health = hooks.hook_health(ui.home)
        agents = [each for each in health if each.present] or health[:1]
        return [plan for each in agents if not each.plugin and (plan := hooks.plan(ui.home, each.agent)).diff]

    if ui.demo:
        return ui.say("The demo installs nothing. Outside it, i shows the change to your settings first.")
    wanted = await ui.prepare(plans)
    if not wanted:
        return ui.say("The hooks are installed and up to date. ^p has the doctor, if rules do not arrive.")
    for plan in wanted:
        if not await _offer(ui, plan, others_follow=plan is not wanted[-1]):
            break


async def _offer(ui: Shell, plan: hooks.Plan, *, others_follow: bool) -> bool:
    """Returns False for "not now", which is meant for every agent."""
    does = [Line(f"- {each}") for each in await in_thread(partial(summary, ui.home))]
    page = [Line(WHY.format(agent=plan.title, path=plan.path)), GAP, *does, GAP, *diff_page(plan.diff)]
    answers = {"y": "write it", "b": "show the block to paste"} | ({"s": "skip this agent"} if others_follow else {})
    answer = await ui.ask(Ask(f"Install the hooks for {plan.title}?", page, answers, "not now", wide=True))
    if answer == "y":
        await ui.write(partial(hooks.apply, ui.home, plan))
        ui.say(f"Installed the hooks in {plan.path}. {plan.next_step}")
    elif answer == "b":
        block = json.dumps({"hooks": hooks.block(ui.home, plan.agent)}, indent=2)
        page = [
            aside(f"Merge this into {plan.path}. `limbic install` prints it too."),
            GAP,
            *map(Line, block.split("\n")),
        ]
        if await ui.ask(Ask("The block to paste", page, {"y": "copy it"}, "close", wide=True)):
            ui.copy_to_clipboard(block)
            ui.say("Sent the block to the terminal's clipboard.")
    return bool(answer)


def demo(ui: Shell) -> None:
    if ui.demo:
        return ui.say("This is the demo. q leaves it.")
    ui.work.require_idle()
    ui.exit("demo")


def visit_demo(show: Callable[[Home], object]) -> None:
    """Make a temporary demo home and show it. It runs between two consoles, so it may print."""
    from limbic_tui.demo.home import demo_home  # only the demo needs what lays it out

    print("Replaying an invented history…", file=sys.stderr)
    with TemporaryDirectory(prefix="limbic-demo-") as folder:
        show(demo_home(Path(folder)))
