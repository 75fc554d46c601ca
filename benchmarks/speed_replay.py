"""Times replay, dream and the console's first cards as whole processes, on the transcripts in one user's folder."""

import os
import re
import resource
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

import console

from limbic_tui.deliver.publish import publish
from limbic_tui.deliver.settings import change_setting
from limbic_tui.insight import predict
from limbic_tui.model.rule import Rule
from limbic_tui.replay.stages.sources import find_sources
from limbic_tui.store.home import Home

PLAIN = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).glob(".c*/**/*.jsonl"):
    with open(path, "rb") as file:
        for line in file:
            json.loads(line)
"""
# All for every project, and of each kind about as many as dream proposes.
CHECKS: tuple[dict[str, Any], ...] = (
    {"kind": "sequence", "after": ["<code>"], "run": ["<tests>"], "before": ["stop"]},
    {"kind": "sequence", "after": ["<code>"], "run": ["<lint>"], "before": ["stop", "commit"]},
    {"kind": "sequence", "after": ["<code>"], "except": ["<tests>"], "change": ["<tests>"], "before": ["commit"]},
    {"kind": "command", "never": ["git push"], "unless_asked": ["push", "ship", "pr"]},
    {"kind": "command", "never": ["git commit --no-verify", "git push --no-verify"]},
    {"kind": "content", "never": ["noqa", "eslint-disable", "@ts-ignore", "type: ignore"], "in": ["<code>"]},
    {"kind": "content", "never": ["/—/"]},
    {"kind": "path", "never": ["<tests>"], "unless_asked": ["test", "tests"]},
    {"kind": "commit", "never": ["Co-Authored-By", "Generated with"], "of": ["commit", "pr"]},
    {"kind": "branch", "never": ["main", "master"]},
)
LOOK_EVERY = 0.25  # seconds between two readings of memory
TIMES = 10
HAS_CARDS = b"Inbox ("  # the tab has a count only then
_DATE = re.compile(rb'(?<=":")20\d\d(?=-\d\d-\d\dT)')


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0  # the most that the process and its workers held together


def costs(user: Path, tenth: Path) -> dict[str, Cost]:
    """Runs everything once. `tenth` is a folder for a tenth of the transcripts."""
    plain, home = ["-c", PLAIN, str(user)], user / ".limbic"
    found = {"json.loads": _cost(plain, user)}
    shutil.rmtree(home, ignore_errors=True)
    found["first replay --dream"] = _limbic(user, "replay", "--dream")
    found["replay --dream, nothing new"] = _limbic(user, "replay", "--dream")
    found["replay, nothing new"] = _limbic(user, "replay")
    shutil.rmtree(home)
    _accept_ten_rules(user)
    found["first replay, ten checked rules"] = _limbic(user, "replay")
    shutil.rmtree(home)
    found["the console's first cards"] = _first_cards(user)
    shutil.rmtree(home)
    found |= _dreams(user)
    _link_a_tenth(user, tenth)
    return found | {"a tenth": _limbic(tenth, "replay", "--dream")}


def _accept_ten_rules(user: Path) -> None:
    """Recall and guesses are switched on too."""
    home = Home({"HOME": str(user)})
    for number, check in enumerate(CHECKS):
        home.rules.write(Rule(id=f"rule-{number}", text=f"Keep habit {number}.", status="accepted", check=check))
    change_setting(home, "recall", True)
    predict.switch(home, True)
    publish(home)


def _first_cards(user: Path) -> Cost:
    began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    with console.terminal(console.CONSOLE, _environment(user) | {"TERM": "xterm-256color"}) as screen:
        console.wait_for(screen, HAS_CARDS)
        wall = time.perf_counter() - began
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def _dreams(user: Path) -> dict[str, Cost]:
    """A session that is longer than three in four is held back, and arrives after the first dream."""
    home, sources = user / ".limbic", find_sources(Home({"HOME": str(user)}))
    by_size = sorted((Path(each.path) for each in sources if not each.parts), key=lambda path: path.stat().st_size)
    session = by_size[len(by_size) * 3 // 4]
    held = session.rename(user / "held")
    found = {"first replay": _limbic(user, "replay")}
    copy = shutil.copytree(home, user / "copy")
    found["first dream"] = _limbic(user, "dream")
    held.rename(session)
    _limbic(user, "replay")
    found["dream after one more session"] = _limbic(user, "dream")
    shutil.rmtree(home)
    _multiply(copy.rename(home) / "ledger")
    return found | {"first dream on ten copies": _limbic(user, "dream")}


def _multiply(ledger: Path) -> None:
    """Adds copies of every record, with other ids and in earlier years."""
    shards = sorted(ledger.glob("2*.json"))
    years = int(shards[-1].name[:4]) - int(shards[0].name[:4]) + 1
    for shard in shards:
        for copy in range(1, TIMES):
            year = int(shard.name[:4]) - copy * years
            data = re.sub(rb'"(?:id|session|parent)":"', rb"\g<0>%d-" % copy, shard.read_bytes())
            shard.with_name(f"{year}{shard.name[4:]}").write_bytes(_DATE.sub(b"%d" % year, data))


def _link_a_tenth(user: Path, tenth: Path) -> None:
    for source in sorted(find_sources(Home({"HOME": str(user)})), key=lambda each: each.path)[::TIMES]:
        for path in map(Path, (source.path, *source.parts)):
            link = tenth / path.relative_to(user)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.hardlink_to(path)


def _environment(user: Path) -> dict[str, str]:
    return {"HOME": str(user), "PATH": os.defpath, "LANG": "C.UTF-8"}


def _limbic(user: Path, *arguments: str) -> Cost:
    return _cost(["-m", "limbic_tui", *arguments], user)


def _cost(arguments: list[str], user: Path) -> Cost:
    readings, done = [], threading.Event()

    def watch(pid: int) -> None:
        while not done.wait(LOOK_EVERY):
            readings.append(_megabytes(pid))

    began, command = time.perf_counter(), [sys.executable, *arguments]
    with (user / "printed").open("w") as printed:
        child = subprocess.Popen(command, env=_environment(user), cwd=user, stdout=printed, stderr=printed)
        threading.Thread(target=watch, args=(child.pid,), daemon=True).start()
        _, status, used = os.wait4(child.pid, 0)  # counts the workers too, since the replay waits for them
    wall = time.perf_counter() - began
    done.set()
    if status:
        raise SystemExit(f"{arguments} failed: {(user / 'printed').read_text()}")
    return Cost(wall, used.ru_utime + used.ru_stime, max(readings, default=0))


def _megabytes(pid: int) -> float:
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True, check=True).stdout
    rows = [[int(word) for word in line.split()] for line in listed.splitlines()]
    return sum(kilobytes for own, parent, kilobytes in rows if pid in (own, parent)) / 1024
