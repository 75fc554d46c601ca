"""Regenerates screenshots/*.svg from the demo, and the key table of docs/console.md."""

import asyncio
import io
import os
import re
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console as Recorder
from rich.terminal_theme import TerminalTheme
from textual.pilot import Pilot

from limbic_tui.console.actions import key_table
from limbic_tui.console.app import Console
from limbic_tui.service.demo import demo_home
from limbic_tui.store.home import Home

ROOT = Path(__file__).parent.parent
TODAY = datetime(2026, 6, 24, 9, tzinfo=UTC)  # fixed, so that the pictures change only when the console does
SIZE = (112, 34)
FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace'
# name: (keys, size, theme)
SHOTS = {
    "inbox": ("1", SIZE, "limbic-dark"),
    "chains": ("2", SIZE, "limbic-dark"),
    "efficacy": ("3", SIZE, "limbic-dark"),
    "sessions": ("4 enter", SIZE, "limbic-dark"),
    "overview": ("1 left_square_bracket", SIZE, "limbic-dark"),
    "editor": ("1 e", SIZE, "limbic-dark"),
    "palette": ("1 ctrl+p", SIZE, "limbic-dark"),
    "light": ("3", SIZE, "limbic-light"),
    "small": ("1", (80, 24), "limbic-dark"),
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
    svg = re.sub(r"\s*@font-face \{.*?\}|\s*<!--.*?-->", "", svg, flags=re.S)
    return re.sub(r"font-family: Fira Code, monospace", f"font-family: {FONTS}", svg)


async def shoot(home: Home, keys: str, size: tuple[int, int], theme: str) -> str:
    app = Console(home)
    app.theme = theme
    async with app.run_test(size=size) as pilot:
        await settle(pilot, app)
        for key in keys.split():
            await pilot.press(key)
            await settle(pilot, app)
        return svg_of(app)


def write_key_table() -> None:
    page = ROOT / "docs" / "console.md"
    table = re.compile(r"^\| Keys \|.*\n(?:\|.*\n)+", re.M)
    page.write_text(table.sub(lambda old: key_table(), page.read_text(encoding="utf-8")), encoding="utf-8")


def main(folder: Path = ROOT / "screenshots") -> None:
    write_key_table()
    os.environ.pop("NO_COLOR", None)
    os.environ["TZ"] = "UTC"
    if sys.platform != "win32":
        time.tzset()
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        home = demo_home(Path(scratch), lambda: TODAY)
        for name, (keys, size, theme) in SHOTS.items():
            svg = asyncio.run(shoot(home, keys, size, theme))
            if Path(scratch).name in svg:
                sys.exit(f"{name}.svg would show a path of this machine.")
            (folder / f"{name}.svg").write_text(svg, encoding="utf-8")
            print(folder / f"{name}.svg")


if __name__ == "__main__":
    main()
