"""Times each hook, as a whole process, beside a Node process that only parses its input.

    python benchmarks/hooks.py [RUNS]

Both are started through the shell, as an agent starts them, and in turn, so that load on the machine hits both alike.
"""

import compileall
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import limbic_tui
from limbic_tui.model.rule import Rule
from limbic_tui.service.install import block
from limbic_tui.service.publish import publish
from limbic_tui.store.home import Home

RUNS = 25
GUARDS = 30
PROPOSALS = 100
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


EDIT = {"tool_name": "Edit", "tool_input": {"file_path": "src/cart.py", "old_string": "a", "new_string": "b"}}
# Each case: its target, the event, and a word that the answer must hold ("" for silence).
CASES: dict[str, tuple[float, dict[str, Any], str]] = {
    "tool call, 30 guards and none in play": (0.5, _bash("PreToolUse", "ls -la src && cat README.md"), ""),
    "after that tool call": (0.5, _bash("PostToolUse", "ls -la src && cat README.md"), ""),
    "edit, 30 guards and none in play": (0.5, {"hook_event_name": "PreToolUse", **EDIT}, ""),
    "tool call that a guard denies": (1, _bash("PreToolUse", "cd api && pip install requests"), "deny"),
    "after an edit that a stop guard follows": (1, {"hook_event_name": "PostToolUse", **EDIT}, ""),
    "stop guard, 50 MB transcript": (1, {"hook_event_name": "Stop", "last_assistant_message": "Done."}, "block"),
    "session start": (1, {"hook_event_name": "SessionStart", "source": "startup"}, "additionalContext"),
    "subagent start": (1, {"hook_event_name": "SubagentStart", "agent_id": "a1"}, "additionalContext"),
    "prompt": (1, {"hook_event_name": "UserPromptSubmit", "prompt": "add a discount field to the cart"}, ""),
    "session end, which starts a replay": (1, {"hook_event_name": "SessionEnd"}, ""),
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


def _lay_out(folder: Path) -> tuple[Home, dict[str, str]]:
    home = Home({"HOME": str(folder), "PATH": os.environ["PATH"]})
    for rule in _rules():
        home.rules.write(rule)
    publish(home)
    (folder / "shop" / ".git").mkdir(parents=True)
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
    for part in ("hook", "checks"):  # as an installer does
        compileall.compile_dir(Path(limbic_tui.__file__).parent / part, quiet=2)
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in CASES}
    with tempfile.TemporaryDirectory() as folder:
        home, place = _lay_out(Path(folder))
        hook = block(home)["Stop"][0]["hooks"][0]["command"]
        (script := Path(folder, "parse.js")).write_text(NODE)
        baseline = shlex.join([node, str(script)])
        for run in range(runs):
            for name, (_, event, word) in CASES.items():
                payload = {"session_id": f"session-{run}", **place, **event}
                took, answer = _timed(hook, payload, home.env)
                if word not in answer or (answer and not word) or (home.path / "hook" / "trouble.log").exists():
                    raise SystemExit(f"{name}: the hook answered {answer!r}")
                times[name].append((took, _timed(baseline, payload, home.env)[0]))
    medians = {name: [statistics.median(side) for side in zip(*pairs, strict=True)] for name, pairs in times.items()}
    return [Row(name, ours / theirs, CASES[name][0], ours, theirs) for name, (ours, theirs) in medians.items()]


if __name__ == "__main__":
    for row in ratios(int(sys.argv[1]) if sys.argv[1:] else RUNS):
        print(f"{row.name:42} {row.ratio:5.2f}x (at most {row.target}x)  {row.hook_ms:6.1f} ms, Node {row.node_ms:.1f}")
