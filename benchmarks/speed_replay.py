"""Times replay and dream as whole processes, with ten accepted rules that have checks, recall and guesses on."""

import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

from limbic_tui.deliver.publish import publish
from limbic_tui.deliver.settings import change_setting
from limbic_tui.insight import predict
from limbic_tui.model.rule import Rule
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
LOOK_EVERY = 0.2  # seconds between two readings of memory


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0  # the most that the process and its workers held together


def new_home(user: Path) -> None:
    shutil.rmtree(user / ".limbic", ignore_errors=True)
    home = Home({"HOME": str(user)})
    for number, check in enumerate(CHECKS):
        home.rules.write(Rule(id=f"rule-{number}", text=f"Keep habit {number}.", status="accepted", check=check))
    change_setting(home, "recall", True)
    predict.switch(home, True)
    publish(home)


def plain(user: Path) -> Cost:
    return _cost(["-c", PLAIN, str(user)], user, memory=False)


def limbic(user: Path, command: str, memory: bool = False) -> Cost:
    return _cost(["-m", "limbic_tui", command, "--quiet"], user, memory)


def _cost(arguments: list[str], user: Path, memory: bool) -> Cost:
    readings, done = [0.0], threading.Event()

    def watch(pid: int) -> None:
        while memory and not done.wait(LOOK_EVERY):
            readings.append(_megabytes(pid))

    began = time.perf_counter()
    child = subprocess.Popen([sys.executable, *arguments], env={"HOME": str(user), "PATH": os.defpath}, cwd=user)
    threading.Thread(target=watch, args=(child.pid,), daemon=True).start()
    _, status, used = os.wait4(child.pid, 0)  # counts the workers too, since the replay waits for them
    wall = time.perf_counter() - began
    done.set()
    if status:
        raise SystemExit(f"{arguments} failed.")
    return Cost(wall, used.ru_utime + used.ru_stime, max(readings))


def _megabytes(pid: int) -> float:
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True, check=True).stdout
    rows = [[int(word) for word in line.split()] for line in listed.splitlines()]
    return sum(kilobytes for own, parent, kilobytes in rows if pid in (own, parent)) / 1024
