"""The console's first frame beside an empty Textual app's, and the time from a key to its paint.

Both programs run as whole processes on a pseudo-terminal of 100x28, so this needs a Unix.
"""

import fcntl
import os
import pty
import random
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

from limbic_tui.model.clock import stamp
from limbic_tui.model.event import Event, Label
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home

EMPTY = (
    "from textual.app import App\nfrom textual.widgets import Static\n"
    "class Empty(App):\n def compose(self): yield Static('all projects')\nEmpty().run()"
)
CONSOLE = "from limbic_tui.cli.main import main; main()"
PAINTED = b"all projects"
PROMPTS_A_SESSION = 20
PROPOSALS = 60
PRESSES = 25
QUIET = 0.12  # seconds with no output, after which the screen counts as still
PATIENCE = 180
WORDS = "add fix the cart test login page schema query cache never always run before commit rename module lint docs"


def invent(home: Home, events: int) -> None:
    chance, words, first = random.Random(0), WORDS.split(), datetime(2024, 1, 1, tzinfo=UTC)
    records: list[Event | Session] = []
    for number in range(events):
        index, order = divmod(number, PROMPTS_A_SESSION)
        common: dict[str, Any] = {
            "ts": stamp(first + timedelta(minutes=5 * number)),
            "session": f"s{index}",
            "project": f"/w/p{index % 9}",
        }
        if not order:
            records.append(Session(id=f"s{index}", agent="claude", prompts=PROMPTS_A_SESSION, **common))
        label, words_said = Label("correction" if order % 7 == 3 else "neutral"), " ".join(chance.choices(words, k=16))
        records.append(
            Event(id=f"e{number}", order=order, text=words_said, local=label, chain=int(order % 7 == 3), **common)
        )
    home.ledger.put(records)
    for number in range(PROPOSALS):
        evidence = tuple(Quote(f"e{chance.randrange(events)}", "2024-01-01", "quoted words") for _ in range(6))
        home.rules.write(Rule(id=f"rule-{number:02}", text=f"Keep habit number {number}.", evidence=evidence))


@contextmanager
def terminal(program: str, env: dict[str, str]) -> Iterator[int]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("HHHH", 28, 100, 0, 0))
    child = subprocess.Popen([sys.executable, "-c", program], stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    try:
        yield ours
    finally:
        child.kill()
        child.wait()
        os.close(ours)
        os.close(theirs)


def wait_for(screen: int, marker: bytes) -> None:
    seen = b""
    while marker not in seen:
        if not select.select([screen], [], [], PATIENCE)[0]:
            sys.exit(f"{marker!r} never appeared. The last output: {seen[-2000:]!r}")
        seen += os.read(screen, 1 << 16)


def first_frame(program: str, env: dict[str, str]) -> float:
    began = time.perf_counter()
    with terminal(program, env) as screen:
        wait_for(screen, PAINTED)
        return time.perf_counter() - began


def presses(screen: int, key: bytes, marker: bytes) -> list[float]:
    times = []
    for _ in range(PRESSES):
        while select.select([screen], [], [], QUIET)[0]:
            os.read(screen, 1 << 16)
        began = time.perf_counter()
        os.write(screen, key)
        wait_for(screen, marker)
        times.append(time.perf_counter() - began)
    return times


def keys(env: dict[str, str]) -> dict[str, list[float]]:
    """A press counts as painted when the list's cursor has been drawn again."""
    with terminal(CONSOLE, env) as screen:
        wait_for(screen, b"Keep habit")
        times = {"j in the Inbox, while the ledger loads": presses(screen, b"j", b"> ")}
        os.write(screen, b"4")
        wait_for(screen, b"TIMELINE")
        times["j in Sessions"] = presses(screen, b"j", b"> ")
        os.write(screen, b"1")
        wait_for(screen, b"YOU SAID IT")
        return times | {"r in the Inbox": presses(screen, b"r", b"> ")}
