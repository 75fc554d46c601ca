"""Regenerates screenshots/offer.svg from the real Claude Code's screen, as tests/offline/test_offers.py leaves it."""

import io
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console as Recorder
from rich.text import Text

from screenshots import ROOT, without_web_fonts

TEST = "tests/offline/test_offers.py::test_a_wish_is_offered_kept_and_enforced_in_claude_code"
FIRST, LAST = "from now on", "I will use pnpm"  # the lines between which the picture is cut


def picture(capture: str) -> str:
    lines = Text.from_ansi(re.sub(r"\x1b\]8;.*?\x1b\\", "", capture)).split("\n")  # links would hold paths
    first, last = (next(n for n, line in enumerate(lines) if mark in line.plain) for mark in (FIRST, LAST))
    shown = lines[first : last + 1]
    recorder = Recorder(width=max(line.cell_len for line in shown), file=io.StringIO(), record=True)
    for line in shown:
        recorder.print(line)
    return without_web_fonts(recorder.export_svg(title="Claude Code", unique_id="offer"))


def main() -> None:
    with TemporaryDirectory() as scratch:
        subprocess.run([sys.executable, "-m", "pytest", "-q", TEST, "--basetemp", scratch], cwd=ROOT, check=True)
        if not (captures := list(Path(scratch).glob("*/screen.ansi"))):
            sys.exit("The test was skipped. docs/agents.md says how to install the clients.")
        svg = picture(captures[0].read_text(encoding="utf-8"))
    if Path(scratch).name in svg:
        sys.exit("offer.svg would show a path of this machine.")
    (ROOT / "screenshots/offer.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
