"""The console's shell. It paints an empty frame, loads the rest in a thread, and hands each key to its flow."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from limbic_tui.console import chrome, themes
from limbic_tui.console.actions import ACTIONS, NEEDS, WHILE_TYPING
from limbic_tui.console.content import text
from limbic_tui.console.dialogs.waiting import Abandoned, Waiting
from limbic_tui.console.frame import Frame
from limbic_tui.console.navigator import Navigator
from limbic_tui.console.threads import favour_keys, in_thread
from limbic_tui.console.widgets.bar import Bar, Item
from limbic_tui.console.widgets.search import Search
from limbic_tui.console.widgets.status import Status
from limbic_tui.console.work import Work
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import project_name
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.console.data import Data

T = TypeVar("T")
DEMO_BANNER = "An invented history in a temporary home. Nothing here touches your own."


class Console(App[str], inherit_bindings=False):
    CSS_PATH = "console.tcss"
    TITLE = "limbic"
    ENABLE_COMMAND_PALETTE = False  # Textual's own parses markup, and is slow with thousands of sessions
    # With priority a key is acted on before the next is read, so keys typed ahead land where the person expects.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"act({action.name!r}, {key!r})", priority=True)
        for action in ACTIONS.values()
        for key in action.keys.split()
    ]
    data: "Data"  # set once the services are imported

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self.demo = bool(home.env.get("LIMBIC_DEMO"))
        self.frame, self.status, self.search = Frame(self), Status(), Search()
        self.tab_bar, self.footer = Bar("tabs", gap=0), Bar("footer")
        self.navigator = Navigator(self)
        self.work = Work(lambda line: setattr(self.status, "working", line))
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        theme = home.config().theme
        self.theme = theme if theme in self.available_themes else themes.DARK.name

    def compose(self) -> ComposeResult:
        if self.demo:
            banner = Bar("banner")
            banner.show([Item(text((" DEMO ", "bold reverse"), " ", DEMO_BANNER))])
            yield banner
        yield from (self.tab_bar, self.frame, self.search, self.status, self.footer)

    def on_ready(self) -> None:
        favour_keys()
        self.start(self._boot)

    async def _boot(self) -> None:
        start = await in_thread(lambda: import_module("limbic_tui.console.flows.start"))
        await start.start(self)

    @property
    def settled(self) -> bool:
        """Everything is loaded and written. What still runs waits for the person, one flow to a dialog."""
        dialogs = sum(not isinstance(screen, Waiting) for screen in self.screen_stack[1:])
        return bool(self.frame.trail) and sum(not worker.is_finished for worker in self.workers) <= dialogs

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
            wanted = " or ".join(NEEDS[kind] for kind in action.needs.split())
            return self.say(f"{action.says}: select {wanted} first. tab moves into the detail.")
        module, function = action.flow.split(".")
        module = "memory" if type(subject).__name__ == "Memory" else module
        flow = getattr(import_module(f"limbic_tui.console.flows.{module}"), function)
        arguments = [given for given in (action.argument, subject) if given is not None]

        def act() -> Any:
            self.say("")  # in the same step as the flow's own changes, or it takes the next frame and they wait
            return flow(self, *arguments)

        await self.start(act).wait()

    def start(self, flow: Callable[..., Awaitable[None] | None], *arguments: object) -> asyncio.Event:
        """Run a flow, with any failure going to the status line. The event is set as the flow begins."""
        begun = asyncio.Event()

        async def guarded() -> None:
            begun.set()
            try:
                if (rest := flow(*arguments)) is not None:
                    await rest
            except Abandoned:
                self.say("Cancelled.")
            except Exception as error:
                self.fail(error)

        self.run_worker(guarded())
        return begun

    async def ask(self, dialog: Screen[T]) -> T:
        return await self.push_screen_wait(dialog)

    async def prepare(self, call: Callable[[], T]) -> T:
        """Work out what a dialog will show. Keys wait meanwhile, so that none meant for the dialog decides a rule."""
        waiting = Waiting()
        self.push_screen(waiting)
        try:
            return await waiting.until(in_thread(call))
        finally:
            self.pop_screen()

    async def write(self, call: Callable[[], T]) -> T:
        """Make a decision off the painting thread, then show the home as it is, whether that worked or not."""
        try:
            return await self.work.write(call)
        finally:
            self.navigator.reload()

    def say(self, message: str) -> None:
        self.status.message = message

    def fail(self, error: Exception) -> str:
        if not isinstance(error, LimbicError | OSError):
            from limbic_tui.upkeep.crash import log_crash

            error = LimbicError(f"This is a bug ({type(error).__name__}).", log_crash(self.home))
        self.status.error = str(error)
        return str(error)

    def redraw(self) -> None:
        if not self.frame.is_attached:  # work that ends while the console closes
            return
        navigator, place = self.navigator, self.frame.place if self.frame.trail else None
        project = project_name(self.data.project) if place and self.data.project else ""
        self.tab_bar.show(
            *chrome.top_items(navigator.tab, navigator.waiting, project, navigator.partial, self.size.width)
        )
        self.footer.show(*chrome.footer_items(self.frame, self.frame.screen.focused is self.search))
        self.status.note = place.listing.note if place and place.listing else ""

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.call_next(self.redraw)

    def on_frame_changed(self) -> None:
        self.redraw()

    async def on_pane_opened(self) -> None:
        await self.run_action("act('open')")

    def on_search_edited(self, message: Search.Edited) -> None:
        self.navigator.filter(message.query)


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
