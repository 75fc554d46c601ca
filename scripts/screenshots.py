"""Regenerates screenshots/*.svg from the demo, and the key table of docs/console.md."""

import asyncio
import io
import os
import re
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from rich.console import Console as Recorder
from rich.terminal_theme import TerminalTheme
from textual.pilot import Pilot

from limbic_tui.console.actions import TABS, key_table
from limbic_tui.console.app import Console
from limbic_tui.demo.home import demo_home
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home

ROOT = Path(__file__).parent.parent
TODAY = datetime(2026, 6, 24, 9, tzinfo=UTC)  # fixed, so that the pictures change only when the console does
SIZE = (112, 34)
FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace'


class Shot(NamedTuple):
    tab: str
    best: Callable[[Any], Any] | None = None  # scores a row, so that the picture shows the most telling one
    keys: str = ""
    size: tuple[int, int] = SIZE
    theme: str = "limbic-dark"


def best_card(rule: Rule) -> object:
    return rule.kind == "correction" and not rule.replaces, bool(rule.check), len(rule.evidence)


SHOTS = {
    "inbox": Shot("Inbox", best_card),
    "chains": Shot("Chains", lambda row: bool(row.rule) and row.corrective),
    "efficacy": Shot("Efficacy"),
    "sessions": Shot("Sessions", lambda row: sum(event.chain for event in row.events), "enter"),
    "memory": Shot("Memory", lambda row: len(row.memory.against)),
    "overview": Shot("Overview", size=(112, 24)),
    "editor": Shot("Inbox", best_card, "e"),
    "palette": Shot("Inbox", keys="ctrl+p"),
    "light": Shot("Efficacy", theme="limbic-light"),
    "small": Shot("Inbox", best_card, size=(80, 24)),
}


async def settle(pilot: Pilot[str], app: Console) -> None:
    await pilot.pause()
    while not app.settled:
        await pilot.pause()
    await pilot.pause()


def svg_of(app: Console) -> str:
    """The screen, with no link to a font on the web."""
    recorder = Recorder(
        width=app.size.width,
        height=app.size.height,
        file=io.StringIO(),
        force_terminal=True,
        color_system="truecolor",
        record=True,
    )
    recorder.print(app.screen._compositor.render_update(full=True, screen_stack=app._background_screens, simplify=True))
    back, fore = app.screen_stack[0].background_colors[1].rgb, app.screen_stack[0].styles.color.rgb
    svg = recorder.export_svg(title="limbic", unique_id="limbic", theme=TerminalTheme(back, fore, [fore] * 8))
    return without_web_fonts(svg)


def without_web_fonts(svg: str) -> str:
    svg = re.sub(r"\s*@font-face \{.*?\}|\s*<!--.*?-->", "", svg, flags=re.S)
    return svg.replace("font-family: Fira Code, monospace", f"font-family: {FONTS}")


async def shoot(home: Home, shot: Shot) -> str:
    app = Console(home)
    app.theme = shot.theme
    async with app.run_test(size=shot.size) as pilot:
        await settle(pilot, app)
        app.navigator.go(TABS.index(shot.tab))
        await settle(pilot, app)
        if shot.best:
            rows = app.frame.place.rows
            app.frame.move(rows.index(max(rows, key=shot.best)))
            await settle(pilot, app)
        for key in shot.keys.split():
            await pilot.press(key)
            await settle(pilot, app)
        return svg_of(app)


def write_key_table() -> None:
    page = ROOT / "docs" / "console.md"
    table = re.compile(r"^\| Keys \|.*\n(?:\|.*\n)+", re.M)
    page.write_text(table.sub(lambda old: key_table(), page.read_text(encoding="utf-8")), encoding="utf-8")


def draw_all(folder: Path) -> None:
    os.environ.pop("NO_COLOR", None)
    os.environ["TZ"] = "UTC"
    if sys.platform != "win32":
        time.tzset()
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        home = demo_home(Path(scratch), lambda: TODAY)
        for name, shot in SHOTS.items():
            svg = asyncio.run(shoot(home, shot))
            if Path(scratch).name in svg:
                sys.exit(f"{name}.svg would show a path of this machine.")
            (folder / f"{name}.svg").write_text(svg, encoding="utf-8")
            print(folder / f"{name}.svg")


if __name__ == "__main__":
    write_key_table()
    draw_all(ROOT / "screenshots")
