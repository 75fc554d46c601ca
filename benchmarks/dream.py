"""The CPU time of `limbic dream` on real text, beside that of the replay before it. Needs a Unix.

    python -m benchmarks.dream HISTORIES

HISTORIES holds a folder for each history, with `claude` and `codex` in it. They are all read into one home.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SMALLER = 10  # times fewer transcripts in the small home


def seconds(user: Path, *arguments: str) -> tuple[float, dict]:
    """User and system time of one command, with its workers, and what it printed."""
    folders = {"LIMBIC_HOME": "limbic", "CLAUDE_CONFIG_DIR": "claude", "CODEX_HOME": "codex", "HOME": "."}
    env = os.environ | {name: str(user / folder) for name, folder in folders.items()}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "limbic_tui", *arguments, "--json"]
    printed = subprocess.run(command, env=env, check=True, capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(printed)


def copy(files: list[Path], histories: Path, user: Path) -> None:
    for file in files:
        target = user.joinpath(*file.relative_to(histories).parts[1:])
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)


def measure(files: list[Path], histories: Path, user: Path) -> None:
    """A transcript of middling size is held back, and arrives as the new session."""
    sessions = sorted((file for file in files if "subagents" not in file.parts), key=lambda file: file.stat().st_size)
    new = sessions[len(sessions) * 3 // 4]
    copy([file for file in files if file != new], histories, user)
    (replay, read), (first, _) = seconds(user, "replay"), seconds(user, "dream")
    copy([new], histories, user)
    (_, added), (again, _) = seconds(user, "replay"), seconds(user, "dream")
    print(
        f"| {read['prompts']:,} | {replay:.1f} | {first:.1f} | {again:.1f} ({added['prompts']} new prompts) |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("histories", type=Path)
    histories = parser.parse_args().histories
    files = sorted(histories.rglob("*.jsonl"))
    print("| Prompts | First replay | First dream | Dream after one more session |\n|--:|--:|--:|--:|")
    for some in (files[::SMALLER], files):
        with tempfile.TemporaryDirectory() as user:
            measure(some, histories, Path(user))


if __name__ == "__main__":
    main()
