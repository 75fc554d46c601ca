"""Every speed target, each as a ratio to something plain that is timed beside it. Needs a Unix, and Node for the hooks.

    python benchmarks/speed.py --data FOLDER [--only hooks|replay|console] [--scratch FOLDER]

FOLDER holds the unpacked histories. They are padded to four times their size in the system's temporary folder.
"""

import argparse
import compileall
import os
import platform
import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import console
import hooks
import speed_replay
from speed_padding import pad
from speed_replay import Cost

import limbic_tui
from limbic_tui.store.home import Home

EVENTS = 200_000
FRAME = 1 / 60
CONSOLE_RUNS = 7


class Row(NamedTuple):
    name: str
    value: float
    target: float
    detail: str
    unit: str = "x"

    def __str__(self) -> str:
        value, target = (
            f"{self.value:.{0 if self.value >= 100 else 3 if self.target <= 0.1 else 2}f}",
            f"{self.target:g}",
        )
        verdict = "holds" if self.value <= self.target else "MISSES"
        return f"  {self.name:48} {value + self.unit:>12}  at most {target + self.unit:9} {verdict:7} {self.detail}"


def hook_rows(options: argparse.Namespace, scratch: Path) -> Iterator[Row | str]:
    yield "Hooks, to a Node process that only parses its input"
    for row in hooks.ratios():
        yield Row(row.name, row.ratio, row.target, f"{row.hook_ms:.1f} ms, Node {row.node_ms:.1f} ms")


def replay_rows(options: argparse.Namespace, scratch: Path) -> Iterator[Row | str]:
    user = scratch / "user"
    for history in sorted(path for path in options.data.iterdir() if path.is_dir()):
        pad(history, user)
    os.sync()  # so that writing the input back to disk falls into no timing
    size = sum(path.stat().st_size for path in user.glob(".c*/**/*.jsonl"))
    runs = [speed_replay.costs(user, scratch / f"tenth-{run}") for run in range(options.runs)]
    cost = {name: Cost(*map(statistics.median, zip(*(run[name] for run in runs), strict=True))) for name in runs[0]}

    def ratio(name: str, base: str, target: float) -> Row:
        own, other = cost[name], cost[base]
        detail = f"{own.wall:.1f} s to {other.wall:.1f} s; CPU {own.cpu:.1f} s, {own.cpu / other.cpu:.2f}x"
        return Row(name, own.wall / other.wall, target, detail)

    def memory(name: str) -> Row:
        return Row(f"{name}, memory", cost[name].megabytes, 400, "", " MB")

    yield f"Replay, to json.loads of every line: {size / 1e9:.1f} GB of the histories, padded"
    yield ratio("first replay --dream", "json.loads", 1)
    yield ratio("first replay, ten checked rules", "json.loads", 0.9)
    yield ratio("the console's first cards", "json.loads", 0.5)
    yield ratio("replay --dream, nothing new", "json.loads", 0.1)
    yield ratio("replay, nothing new", "json.loads", 0.03)
    yield "Dream, to the first replay, and then to the first dream"
    yield ratio("first dream", "first replay", 1)
    yield ratio("dream after one more session", "first dream", 0.1)
    yield "Ten times the history: all transcripts to a tenth of them, and ten copies of the ledger to one"
    yield ratio("first replay --dream", "a tenth", 11)
    yield memory("first replay --dream")
    yield ratio("first dream on ten copies", "first dream", 11)
    yield memory("first dream on ten copies")


def console_rows(options: argparse.Namespace, user: Path) -> Iterator[Row | str]:
    yield f"Console with {EVENTS:,} events, to an empty Textual app"
    env = {"HOME": str(user), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    console.invent(Home(env), EVENTS)
    programs = (console.EMPTY, console.CONSOLE)
    pairs = [[console.first_frame(program, env) for program in programs] for _ in range(CONSOLE_RUNS)]
    empty, ours = map(statistics.median, zip(*pairs, strict=True))
    yield Row("first frame", ours / empty, 1.5, f"{ours * 1000:.0f} ms, empty {empty * 1000:.0f} ms")
    for name, times in console.keys(env).items():
        median, ninth = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        yield Row(name, median / FRAME, 2, f"{median * 1000:.0f} ms, 90th percentile {ninth * 1000:.0f} ms", " frames")


PARTS = {"hooks": hook_rows, "replay": replay_rows, "console": console_rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--scratch", type=Path, metavar="FOLDER", help="make the inputs here")
    parser.add_argument("--runs", type=int, default=1, help="of the replay rows, which are then medians")
    options = parser.parse_args()
    if "replay" in (options.only or PARTS) and not (options.data and any(options.data.glob("*/c*/*/**/*.jsonl"))):
        parser.error("--data must name a folder with <history>/claude/projects or <history>/codex/sessions")
    compileall.compile_dir(Path(limbic_tui.__file__).parent, quiet=2)  # as an installer does
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in options.only or PARTS:
        with TemporaryDirectory(dir=options.scratch) as folder:
            for row in PARTS[part](options, Path(folder).absolute()):
                print(row, flush=True)


if __name__ == "__main__":
    main()
