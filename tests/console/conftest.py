"""Opens the console on a temporary home, and waits for its workers after every key."""

import asyncio
import gc
import sys
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

from limbic_tui.console.app import Console
from limbic_tui.demo.home import demo_home
from limbic_tui.install import hooks
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.replay.run import replay
from limbic_tui.store.home import Home
from tests.builders import Chat

PATIENCE = 30  # seconds; it only ends a test that would hang
POLL = 0.003
NO_PIP = {"kind": "command", "never": ["pip install"], "instead": "uv add"}


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self._painted = None  # the screen's lines, until the console has run again

    async def settle(self):
        """Twice, since a message that was still on its way can start more work."""
        for _ in range(2):
            await self.pilot.pause(0)
            await self.until(lambda: self.app.settled and self.app.screen._compositor.size)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            self._painted = None
            while not condition():
                await asyncio.sleep(POLL)
                self._painted = None

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, words):
        self.send(*words)
        await self.settle()

    def send(self, *keys):
        """As a terminal does when keys come faster than they are read: with no wait between them."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else " " if key == "space" else None))

    async def quitting(self):
        while not self.app._exit:
            await asyncio.sleep(0)

    async def choose(self, words):
        await self.type(words)
        await self.press("enter")

    async def command(self, words):
        await self.press("ctrl+p")
        await self.choose(words)

    @property
    def lines(self):
        if self._painted is None:
            self.app.screen._refresh_layout()
            self._painted = [strip.text for strip in self.app.screen._compositor.render_strips()]
        return self._painted

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def page(self):
        """All of the detail or of the dialog, however it is wrapped or scrolled."""
        pane = self.app.screen.query("Detail").last()
        return "\n".join(" ".join(drawn.plain.split()) for line in pane.page for drawn in line.draw(400))

    @property
    def selected(self):
        return self.app.frame.place.key

    @property
    def said(self):
        return self.app.status.error or self.app.status.message

    async def go_to(self, words):
        """Move the detail's cursor to the line that has these words."""
        detail = self.app.frame.detail
        if self.app.focused is not detail:
            await self.press("tab")
        drawn = {at: " ".join(part.plain for part in line.draw(400)) for at, line in enumerate(detail.page)}
        found = [at for at in drawn if words in drawn[at] and detail.page[at].selectable]
        assert found, f"no line with {words!r} can be selected in\n{self.page}"
        detail.select(found[0])
        await self.settle()


@pytest.fixture
def without_frames(monkeypatch):
    """Leaves out what only serves a person's eye. Painting each frame would take half of a test's time."""

    def skip_frame(screen):
        screen._dirty_widgets.clear()

    monkeypatch.setattr("textual.screen.Screen._compositor_refresh", skip_frame)  # `Driver.lines` paints when asked
    monkeypatch.setattr("limbic_tui.console.shell.work.PAINT", 0)
    monkeypatch.setattr("limbic_tui.console.dialogs.editor.PAUSE", 0.02)
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    yield
    sys.setswitchinterval(interval)  # the console tunes both for its whole process
    gc.set_threshold(*thresholds)


@pytest.fixture
def console(home, without_frames):
    @asynccontextmanager
    async def opened(size=(100, 28), at=None, settle=True):
        app = Console(at or Home())
        try:
            async with app.run_test(size=size) as pilot:
                driver = Driver(app, pilot)
                if settle:
                    await driver.settle()
                yield driver
                assert app._exit or driver.lines, "the last screen can be painted"
        finally:
            app.work.finish()
        crash = app.home.path / "crash.log"
        assert not crash.exists(), crash.read_text()

    return opened


@pytest.fixture
def demo(demo_folder):
    return demo_home(demo_folder)


@pytest.fixture
def chats(home):
    """Three sessions in which the agent reached for pip, read into the ledger."""
    made = [
        Chat(f"session-{day}", day=day)
        .prompt(f"add the {library} library")
        .command(f"pip install {library}")
        .reply("Installed.")
        .prompt(f"no, that's wrong, take {library} out again")
        .reply("Removed.")
        .prompt("thanks, commit it")
        for day, library in enumerate(("requests", "pandas", "attrs"))
    ]
    for chat in made:
        chat.save()
    replay(home)
    return made


@pytest.fixture
def proposals(home, chats):
    """Three proposals. The first has evidence and a check."""
    evidence = tuple(Quote(chat.prompt_ids[1], "2026-03-02", f"quote {n}") for n, chat in enumerate(chats))
    rules = [
        Rule(id="use-uv", text="Use uv, never pip.", check=NO_PIP, evidence=evidence, rank=0.9, origin="person"),
        Rule(id="short-replies", text="Keep replies short.", rank=0.8, origin="person"),
        Rule(id="british", text="Spell as the British do.", rank=0.7, origin="person"),
    ]
    for rule in rules:
        home.rules.write(rule)
    return rules


@pytest.fixture
def hooked(home):
    hooks.apply(home, hooks.plan(home))
