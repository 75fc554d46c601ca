"""How the CPU time of the everyday commands grows with four times the rules, and four times the sessions.

    python benchmarks/growth.py [--only rules|sessions] [--rules 250] [--sessions 500]

A command that grows in step costs up to 4 times as much, and a quadratic one up to 16. Each runs once, in a process of
its own, whose start is counted too. Needs a Unix.
"""

import argparse
import os
import random
import subprocess
import sys
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from limbic_tui.agents.claude.invented import InventedSession
from limbic_tui.hook.run import handle
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home

GROWTH = 4
FEW_RULES, FEW_SESSIONS = 10, 10  # of the one that is not growing
PROMPTS_A_SESSION = 8
FORMS = ("Never run `{0}`; use `{1}`.", "Always run the {0} tests before {1}.", "Do not edit the {0} files in {1}.")
COMMANDS = (
    "replay", "replay", "rules", "status", "brief", "efficacy", "stats", "events", "projects", "add Smile.",
    "reject rule-0", "undo", "pack home.limbic", "merge home.limbic", "forget --session session-0 --yes",
)  # fmt: skip


def invent(user: Path, rules: int, sessions: int) -> None:
    draw, home = random.Random(0), Home({"HOME": str(user)})

    def word() -> str:
        return "".join(draw.choices("abcdefghiklmnoprstu", k=7))

    for number in range(rules):
        banned, offered = word(), word()
        check = None if number % len(FORMS) else {"kind": "command", "never": [banned], "instead": offered}
        text = FORMS[number % len(FORMS)].format(banned, offered)
        home.rules.write(Rule(id=f"rule-{number}", text=text, status="accepted", check=check))
    cpu_time(user, "brief --rebuild")
    for number in range(sessions):
        start = datetime.now(UTC) - timedelta(days=80 * (1 - number / sessions))
        session = InventedSession(f"session-{number}", f"/w/project-{number % 5}", start)
        event = {"hook_event_name": "SessionStart", "session_id": f"session-{number}", "cwd": session.cwd}
        handle(event, str(home.path), env=home.env, now=start.timestamp())
        for turn in range(PROMPTS_A_SESSION):
            session.prompt(f"{'add a' if turn % 3 else 'no, use'} {word()}").command(f"ls {word()}").reply("Done.")
        session.write(user / ".claude" / "projects")


def cpu_time(user: Path, command: str) -> float:
    env, arguments = {"HOME": str(user), "PATH": os.defpath}, [sys.executable, "-m", "limbic_tui", *command.split()]
    child = subprocess.Popen(arguments, env=env, cwd=user, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"`limbic {command}` failed.")
    return used.ru_utime + used.ru_stime


def costs(rules: int, sessions: int) -> list[float]:
    with TemporaryDirectory() as folder:
        invent(Path(folder), rules, sessions)
        return [cpu_time(Path(folder), command) for command in COMMANDS]


def report(name: str, size: int, measure: Callable[[int], list[float]]) -> None:
    print(f"{name:34}{size:>9,}{size * GROWTH:>9,}")
    for command, small, large in zip(COMMANDS, measure(size), measure(size * GROWTH), strict=True):
        print(f"  {command:32}{small:8.2f}s{large:8.2f}s{large / small:7.1f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=("rules", "sessions"))
    parser.add_argument("--rules", type=int, default=250)
    parser.add_argument("--sessions", type=int, default=300)
    options = parser.parse_args()
    if options.only != "sessions":
        report("Accepted rules", options.rules, lambda rules: costs(rules, FEW_SESSIONS))
    if options.only != "rules":
        report("Sessions", options.sessions, lambda sessions: costs(FEW_RULES, sessions))


if __name__ == "__main__":
    main()
