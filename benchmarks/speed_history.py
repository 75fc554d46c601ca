"""Invents a history of any size: a year of Claude Code sessions, with some 65 kB of transcript for each prompt.

A few hundred sessions are made row by row. The rest repeat their steps, with other ids, dates and prompts.
"""

import inspect
import os
import random
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path

from speed_padding import CUT, Filler, padded

from limbic_tui.agents.claude.invented import InventedSession

PATTERNS = 200
PROJECTS = 12
STEPS_A_PROMPT = 6
YEAR = 2025
LEADS = ("add a", "why is the", "no, use", "don't change the", "did you run the tests for", "update the docs on", "fix")
FILLER = ("the", "and", "in", "it", "should", "with", "to", "we", "test", "commit", "branch", "file")
COMMANDS = (
    "git status --short && git diff --stat", "uv run pytest tests/test_{0}.py -q 2>&1 | tail -20",
    "uv run ruff check .",
    "rg -n '{0}' src | head -40", "sed -n '1,220p' src/{0}.py", 'git add src/{0}.py && git commit -m "Mend {0}"',
    "cd web && pnpm test -- {0}", "gh pr view --json state,title", "ls -la src/{0}", "git push origin HEAD",
)  # fmt: skip
_GAPS = re.compile(rb'(@prompt@|@copy@|(?<="timestamp":")\d{4}-\d\d)')


def invent(user: Path, prompts: int) -> None:
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghiklmnoprstu", k=4 + n % 5)) for n in range(20_000)]
    weights = list(accumulate(1 / (rank + 20) for rank in range(len(words))))

    def prompt() -> bytes:
        said = draw.choices(words, cum_weights=weights, k=int(draw.lognormvariate(1.9, 0.9)) + 1)
        return f"{draw.choice(LEADS)} {' '.join(f'{word} {draw.choice(FILLER)}' for word in said)}".encode()

    filler = Filler([inspect.getsource(module) for module in (inspect, random, re)], "invented")
    patterns = [_pattern(number, words, filler) for number in range(PATTERNS)]
    written = copy = 0
    while written < prompts:
        session, pieces = patterns[copy % PATTERNS]
        month = 1 + written * 12 // prompts
        path = Path(str(session.path(user / ".claude" / "projects")).replace("@copy@", str(copy)))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_filled(pieces, copy, month, prompt))
        os.utime(path, (session.now.replace(month=month).timestamp(),) * 2)
        written, copy = written + len(session.prompt_ids), copy + 1


def _pattern(number: int, words: list[str], filler: Filler) -> tuple[InventedSession, list[bytes]]:
    """A session, and its file as pieces of which every second one is a gap."""
    draw = random.Random(number)
    start = datetime(YEAR, 1, 1, tzinfo=UTC) + timedelta(days=26 * draw.random())
    session = InventedSession("session-@copy@", f"/w/project-{number % PROJECTS}", start, branch="topic")
    for _ in range(int(draw.lognormvariate(1.7, 1)) + 1):
        session.prompt("@prompt@").reply("I will look at that first.", final=False)
        for _ in range(draw.randrange(2 * STEPS_A_PROMPT + 1)):
            name, kind = draw.choice(words[:300]), draw.random()
            if kind < 0.55:
                output = f"{name}{CUT if draw.random() < 0.3 else ' '}done"
                session.command(draw.choice(COMMANDS).format(name), output, fails=draw.random() < 0.06)
            elif kind < 0.8:
                session.edit(f"src/{name}.py", filler.lines()[:600], filler.lines()[:300])
            else:
                session.call("Read", {"file_path": session.full(f"src/{name}.py")}, f"1\t{name}{CUT}")
        session.reply(" ".join(draw.choices(words[:2000], k=80)))
    for row in session.rows:
        row.update({key: f"@copy@-{row[key]}" for key in ("uuid", "parentUuid") if row[key]})
    return session, _GAPS.split(padded(session.rows, filler))


def _filled(pieces: list[bytes], copy: int, month: int, prompt: Callable[[], bytes]) -> bytes:
    filled, number, date = list(pieces), b"%d" % copy, b"%d-%02d" % (YEAR, month)
    filled[1::2] = [prompt() if gap == b"@prompt@" else number if gap == b"@copy@" else date for gap in pieces[1::2]]
    return b"".join(filled)
