"""The window that the flows work in: its bars and frame, its dialogs, and how a flow runs and fails."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from textual.app import App, ComposeResult
from textual.screen import Screen

from limbic_tui.console.drawing import themes
from limbic_tui.console.drawing.content import text
from limbic_tui.console.shell import chrome
from limbic_tui.console.shell.frame import Frame
from limbic_tui.console.shell.navigator import Navigator
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.shell.waiting import Abandoned, Waiting
from limbic_tui.console.shell.work import Work
from limbic_tui.console.widgets.bar import Bar, Item
from limbic_tui.console.widgets.search import Search
from limbic_tui.console.widgets.status import Status
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import project_name
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.console.shell.summary import Summary
    from limbic_tui.console.views.data import Data


T = TypeVar("T")
DEMO_BANNER = "An invented history in a temporary home. Nothing here touches your own."


class Shell(App[str], inherit_bindings=False):
    TITLE = "limbic"
    ENABLE_COMMAND_PALETTE = False  # Textual's own parses markup, and is slow with thousands of sessions

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self.demo = bool(home.env.get("LIMBIC_DEMO"))
        self.status, self.search = Status(), Search()
        self.frame = Frame(self.search, self.fail)
        self.tab_bar, self.footer = Bar("tabs", gap=0), Bar("footer")
        self.navigator = Navigator(self.frame, self.redraw, lambda reloading: self.start(self.recount, reloading))
        self._counts = 0  # numbers the recounts, so that a slow one cannot overwrite a later one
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

    @property
    def data(self) -> "Data":
        return self.frame.data

    @property
    def settled(self) -> bool:
        """Whether everything is loaded and written, apart from the flows that wait for an answer in a dialog."""
        dialogs = sum(not isinstance(screen, Waiting) for screen in self.screen_stack[1:])
        return bool(self.frame.trail) and sum(not worker.is_finished for worker in self.workers) <= dialogs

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

    def reload_soon(self) -> None:
        """For a job's thread: has the lists loaded again, so that what it has stored so far is shown."""
        self.call_later(self.navigator.reload, gentle=True)

    def say(self, message: str) -> None:
        self.status.message = message

    def fail(self, error: Exception) -> str:
        if not isinstance(error, LimbicError | OSError):
            from limbic_tui.upkeep.crash import log_crash

            error = LimbicError(f"This is a bug ({type(error).__name__}).", log_crash(self.home))
        self.status.error = str(error)
        return str(error)

    async def recount(self, reloading: bool = True) -> None:
        """Bring the tab bar and the status line up to date. `reloading` says that the lists are loaded again too."""

        def read() -> "Summary":
            from limbic_tui.console.shell.summary import summary  # the first frame must not wait for the features

            return summary(self.data)

        turn = self._counts = self._counts + 1
        found = await in_thread(read)
        if turn == self._counts:
            self.navigator.waiting, self.navigator.partial = found.waiting, found.partial
            self.status.health = found.health
            if reloading:
                self.navigator.signature = found.signature
            self.redraw()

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
