"""The console. It paints an empty frame, loads the rest in a thread, and hands each key to its flow."""

from importlib import import_module
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from limbic_tui.console.actions import ACTIONS, NEEDS, WHILE_TYPING
from limbic_tui.console.shell import chrome
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import favour_keys, in_thread
from limbic_tui.store.home import Home


class Console(Shell, inherit_bindings=False):
    CSS_PATH = "console.tcss"
    # With priority a key is acted on before the next is read, so keys typed ahead land where the person expects.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"act({action.name!r}, {key!r})", priority=True)
        for action in ACTIONS.values()
        for key in action.keys.split()
    ]

    def on_ready(self) -> None:
        favour_keys()
        self.start(self._boot)

    async def _boot(self) -> None:
        start = await in_thread(lambda: import_module("limbic_tui.console.flows.start"))
        await start.start(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "act":
            return True
        return self.screen is self.frame.screen and (self.focused is not self.search or parameters[-1] in WHILE_TYPING)

    async def action_act(self, name: str, key: str = "") -> None:
        action = ACTIONS[name]
        if not self.frame.trail and action.flow not in ("move.tab", "move.leave"):
            return self.say("Still starting.")
        subject = chrome.subject_of(action, self.frame.subjects)
        if action.needs and subject is None:
            wanted = " or ".join(NEEDS[kind] for kind in action.needs)
            return self.say(f"{action.says}: select {wanted} first. tab moves into the detail.")
        module, function = action.flow_for(subject).split(".")
        flow = getattr(import_module(f"limbic_tui.console.flows.{module}"), function)
        arguments = [given for given in (action.argument, subject) if given is not None]

        def act() -> Any:
            self.say("")  # in the same step as the flow's own changes, or it takes the next frame and they wait
            return flow(self, *arguments)

        await self.start(act).wait()


def run(home: Home) -> None:
    """Open the console. If the person asks for the demo, it opens in its place, and they come back from it."""
    while _show(home) == "demo":
        import_module("limbic_tui.console.flows.setup").visit_demo(_show)


def _show(home: Home) -> str | None:
    console = Console(home)
    try:
        result = console.run()
    finally:
        console.work.finish()
    if console.return_code:
        raise SystemExit(console.return_code)
    return result
