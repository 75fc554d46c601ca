"""Times each hook, as a whole process, beside a Node process that only parses its input.

    python benchmarks/hooks.py [RUNS]

Both are started through the shell, as an agent starts them, and in turn, so that load on the machine hits both alike.
Memory, strategies and the guesses at follow-ups are switched on.
"""

import compileall
import json
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import accumulate, product
from pathlib import Path
from typing import Any, NamedTuple

import limbic_tui
from limbic_tui.core import asks, hook_files
from limbic_tui.core.hook_files import offers
from limbic_tui.core.hook_files.places import GUESSES_FILE, UNREAD_FOLDER
from limbic_tui.deliver.publish import publish
from limbic_tui.deliver.settings import change_setting
from limbic_tui.history.projects import place_of
from limbic_tui.hook import recall
from limbic_tui.install.hooks import block
from limbic_tui.memory.hook_index import MOST as MEMORIES
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home

RUNS = 75
GUARDS = 30
PROPOSALS = 100
STRATEGIES = 9
TRANSCRIPT_BYTES = 50_000_000
NODE = "JSON.parse(require('fs').readFileSync(0,'utf8'))"
TOOLS = ("pip install", "npm install", "yarn add", "git push --force", "git reset --hard", "rm -rf", "terraform apply")


class Row(NamedTuple):
    name: str
    ratio: float
    target: float
    hook_ms: float
    node_ms: float


def _bash(event: str, command: str) -> dict[str, Any]:
    return {"hook_event_name": event, "tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "t1"}


def _prompt(text: str) -> dict[str, Any]:
    return {"hook_event_name": "UserPromptSubmit", "prompt": text}


EDIT = {"tool_name": "Edit", "tool_input": {"file_path": "src/cart.py", "old_string": "a", "new_string": "b"}}
FACT = "Invoices are rounded per line in the ledger export, never on the total."
GUESS = "After a request like this one, the user asked for a commit next 9 of 12 times."
STRATEGY = "From earlier work here"
# This starts a replay, whose dream rewrites the memories and guesses, so it comes after all runs of the others.
ENDING = "session end, which starts a replay"
# Each case: its target, the event, and the words that the answer must hold (none for silence).
CASES: dict[str, tuple[float, dict[str, Any], tuple[str, ...]]] = {
    "tool call, 30 guards and none in play": (0.5, _bash("PreToolUse", "ls -la src && cat README.md"), ()),
    "after that tool call": (0.5, _bash("PostToolUse", "ls -la src && cat README.md"), ()),
    "edit, 30 guards and none in play": (0.5, {"hook_event_name": "PreToolUse", **EDIT}, ()),
    "tool call that a guard denies": (0.65, _bash("PreToolUse", "cd api && pip install requests"), ("deny",)),
    "after an edit that a stop guard follows": (1, {"hook_event_name": "PostToolUse", **EDIT}, ()),
    "stop guard, 50 MB transcript": (1, {"hook_event_name": "Stop", "last_assistant_message": "Done."}, ("block",)),
    "session start": (1, {"hook_event_name": "SessionStart", "source": "startup"}, ("Rules that", recall.HEADING)),
    "subagent start": (1, {"hook_event_name": "SubagentStart", "agent_id": "a1"}, ("Rules that",)),
    "prompt that recalls nothing": (1, _prompt("add a discount field to the cart"), ()),
    "recall on a prompt, with a strategy and a guess": (
        2,
        _prompt("fix the rounding of invoices in the ledger export, which breaks job0"),
        (FACT, STRATEGY, GUESS),
    ),
    "prompt that gets an offer": (1.2, _prompt("from now on always sign your commits"), ("limbic keep",)),
    ENDING: (1, {"hook_event_name": "SessionEnd"}, ()),
}


def _rules() -> list[Rule]:
    checks: list[dict[str, Any]] = [{"kind": "sequence", "after": ["src/"], "run": ["pytest"]}]
    checks += [{"kind": "command", "never": [tool]} for tool in TOOLS]
    checks += [{"kind": "path", "never": [f"generated{n}/"]} for n in range(8)]
    checks += [{"kind": "content", "never": [f"legacy_call_{n}"]} for n in range(7)]
    checks += [{"kind": "command", "never": [f"deploy{n} --now"]} for n in range(GUARDS - len(checks))]
    guards = [
        Rule(id=f"guard-{n}", text=f"Keep to {json.dumps(check)}.", status="accepted", level="guard", check=check)
        for n, check in enumerate(checks)
    ]
    notes = [Rule(id=f"note-{n}", text=f"Name each test in area {n} clearly.", status="accepted") for n in range(10)]
    return guards + notes + [Rule(id=f"proposal-{n}", text=f"Proposal {n}.") for n in range(PROPOSALS)]


def _strategy(n: int) -> Rule:
    check = {"kind": "trigger", "prompt": [f"job{n}"], "path": [f"src/job{n}.py"], "command": [f"make job{n}"]}
    text = f"When `make job{n}` fails, look at `src/job{n}.py` first."
    return Rule(
        id=f"strategy-{n}", text=text, kind="strategy", status="accepted", level="remind", holdout=0, check=check
    )


def _remember(home: Home, project: str) -> None:
    """As many memories as the hook's index takes, of thirty words each, with some words far commoner than others."""
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghiklmnoprstu", k=4 + n % 5)) for n in range(8000)]
    weights = list(accumulate(1 / (rank + 20) for rank in range(len(words))))
    texts = [" ".join(draw.choices(words, cum_weights=weights, k=30)) for _ in range(MEMORIES - 1)]
    home.ledger.put(
        Memory(
            id=f"m{n}", ts=home.stamp(), project=project, text=text, by="person", salience=0.3 if text == FACT else 0.6
        )
        for n, text in enumerate([*texts, FACT])
    )
    change_setting(home, "recall", True)


def _predict(home: Home, project: str) -> None:
    """The table that a long history gives, written directly."""
    place, kinds = place_of(project, []), (*asks.ASKS, asks.OTHER)
    guesses = [
        {"project": place, "after": kind, "next": "commit", "text": GUESS if kind == "fix" else ""} for kind in kinds
    ]
    Path(hook_files.place(str(home.path), GUESSES_FILE)).write_text(
        json.dumps({"version": hook_files.FORMAT, "guesses": guesses})
    )


def _lay_out(folder: Path) -> tuple[Home, dict[str, str]]:
    home = Home({"HOME": str(folder), "PATH": os.environ["PATH"]})
    (folder / "shop" / ".git").mkdir(parents=True)
    for rule in (*_rules(), *map(_strategy, range(STRATEGIES))):
        home.rules.write(rule)
    _remember(home, str(folder / "shop"))
    publish(home)
    _predict(home, str(folder / "shop"))
    lines = (f"- In area {n}, keep each handler short and name its test after the case.\n" for n in range(200))
    (folder / "shop" / "CLAUDE.md").write_text("".join(lines))
    line = json.dumps({"type": "progress", "text": "x" * 970}).encode() + b"\n"
    (folder / "transcript.jsonl").write_bytes(line * (TRANSCRIPT_BYTES // len(line)))
    return home, {"cwd": str(folder / "shop"), "transcript_path": str(folder / "transcript.jsonl")}


def _timed(command: str, payload: dict[str, Any], env: dict[str, str]) -> tuple[float, str]:
    """What the hook starts in the background is not timed, but is waited for, so that it slows no other run."""
    ended, held = os.pipe()
    data, started = json.dumps(payload).encode(), time.perf_counter()
    done = subprocess.run(command, shell=True, input=data, env=env, capture_output=True, check=True, pass_fds=[held])
    took = (time.perf_counter() - started) * 1000
    os.close(held)
    os.read(ended, 1)
    os.close(ended)
    return took, done.stdout.decode()


def ratios(runs: int = RUNS) -> list[Row]:
    """Medians. Each run is a new session that goes through all the cases, and each answer is checked."""
    node = shutil.which("node")
    if node is None:
        raise SystemExit("This benchmark compares with Node, and `node` is not on the PATH.")
    for part in ("hook", "checks", "core"):  # as an installer does
        compileall.compile_dir(Path(limbic_tui.__file__).parent / part, quiet=2)
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in CASES}
    with tempfile.TemporaryDirectory() as folder:
        home, place = _lay_out(Path(folder))
        hook = block(home)["Stop"][0]["hooks"][0]["command"]
        (script := Path(folder, "parse.js")).write_text(NODE)
        baseline = shlex.join([node, str(script)])
        for run, name in sorted(product(range(runs), CASES), key=lambda turn: turn[1] == ENDING):
            _, event, words = CASES[name]
            payload = {"session_id": f"session-{run}", **place, **event}
            Path(hook_files.place(str(home.path), offers.FILE)).unlink(missing_ok=True)  # or it would offer only once
            # Or the next start would replay the last session as an open one, and its dream rewrite the guesses.
            shutil.rmtree(hook_files.place(str(home.path), UNREAD_FOLDER), ignore_errors=True)
            took, answer = _timed(hook, payload, home.env)
            right = all(word in answer for word in words) if words else not answer
            if not right or (home.path / "hook" / "trouble.log").exists():
                raise SystemExit(f"{name}: the hook answered {answer!r}")
            times[name].append((took, _timed(baseline, payload, home.env)[0]))
    medians = {name: [statistics.median(side) for side in zip(*pairs, strict=True)] for name, pairs in times.items()}
    return [Row(name, ours / theirs, CASES[name][0], ours, theirs) for name, (ours, theirs) in medians.items()]


if __name__ == "__main__":
    for row in ratios(int(sys.argv[1]) if sys.argv[1:] else RUNS):
        print(f"{row.name:48} {row.ratio:5.2f}x (at most {row.target}x)  {row.hook_ms:6.1f} ms, Node {row.node_ms:.1f}")
