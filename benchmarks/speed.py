"""Every speed target, each as a ratio to something plain that is timed beside it. Needs a Unix, and Node for the hooks.

    python benchmarks/speed.py [--data FOLDER] [--only hooks|replay|console|scale] [--scratch FOLDER]

FOLDER holds the unpacked histories. The inputs are made in the system's temporary folder, 13 GB at most.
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
from speed_history import invent
from speed_padding import pad
from speed_replay import Cost, limbic, new_home, plain

import limbic_tui
from limbic_tui.store.home import Home

PROMPTS = 200_000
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
            f"{self.value:.{0 if self.value >= 100 else 3 if self.target < 0.1 else 2}f}",
            f"{self.target:g}",
        )
        verdict = "holds" if self.value <= self.target else "MISSES"
        return f"  {self.name:48} {value + self.unit:>12}  at most {target + self.unit:9} {verdict:7} {self.detail}"


def hook_rows(options: argparse.Namespace, scratch: Path) -> Iterator[Row | str]:
    yield "Hooks, to a Node process that only parses its input"
    for row in hooks.ratios():
        yield Row(row.name, row.ratio, row.target, f"{row.hook_ms:.1f} ms, Node {row.node_ms:.1f} ms")


def replay_rows(options: argparse.Namespace, user: Path) -> Iterator[Row | str]:
    if options.data:
        for history in sorted(path for path in options.data.iterdir() if path.is_dir()):
            pad(history, user)
    else:
        invent(user, options.prompts // 10)
    source = "the histories, padded" if options.data else "an INVENTED history, since --data was not given"
    yield f"Replay, to json.loads of every line: {_gigabytes(user):.1f} GB of {source}"
    runs = []
    for _ in range(options.runs):
        new_home(user)
        runs.append((plain(user), limbic(user, "replay"), limbic(user, "replay")))
    base, first, again = (Cost(*map(statistics.median, zip(*side, strict=True))) for side in zip(*runs, strict=True))
    detail = f"{first.wall:.1f} s, json.loads {base.wall:.1f} s; in CPU time {first.cpu / base.cpu:.2f}x"
    yield Row("first replay", first.wall / base.wall, 0.5, detail)
    yield Row("replay with nothing new", again.wall / base.wall, 0.05, f"{again.wall:.2f} s")


def console_rows(options: argparse.Namespace, user: Path) -> Iterator[Row | str]:
    yield f"Console with {options.prompts:,} events, to an empty Textual app"
    env = {"HOME": str(user), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    console.invent(Home(env), options.prompts)
    programs = (console.EMPTY, console.CONSOLE)
    pairs = [[console.first_frame(program, env) for program in programs] for _ in range(CONSOLE_RUNS)]
    empty, ours = map(statistics.median, zip(*pairs, strict=True))
    yield Row("first frame", ours / empty, 1.5, f"{ours * 1000:.0f} ms, empty {empty * 1000:.0f} ms")
    for name, times in console.keys(env).items():
        median, ninth = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        yield Row(name, median / FRAME, 2, f"{median * 1000:.0f} ms, 90th percentile {ninth * 1000:.0f} ms", " frames")


def scale_rows(options: argparse.Namespace, scratch: Path) -> Iterator[Row | str]:
    costs = []
    for prompts in (options.prompts // 10, options.prompts):
        with TemporaryDirectory(dir=scratch) as folder:
            invent(user := Path(folder), prompts)
            new_home(user)
            size = _gigabytes(user)
            costs.append({command: limbic(user, command, memory=True) for command in ("replay", "dream")})
    yield f"An invented history of {options.prompts:,} prompts and {size:.1f} GB, to a tenth of it"
    for command in ("replay", "dream"):
        small, large = (cost[command] for cost in costs)
        detail = f"{large.wall:.1f} s, a tenth {small.wall:.1f} s; in CPU time {large.cpu / small.cpu:.1f}x"
        yield Row(command, large.wall / small.wall, 12, detail)
        yield Row(f"{command}, memory with workers", large.megabytes, 500, f"a tenth {small.megabytes:.0f} MB", " MB")


def _gigabytes(user: Path) -> float:
    os.sync()  # so that writing the input back to disk falls into no timing
    return sum(path.stat().st_size for path in user.glob(".c*/**/*.jsonl")) / 1e9


PARTS = {"hooks": hook_rows, "replay": replay_rows, "console": console_rows, "scale": scale_rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--scratch", type=Path, metavar="FOLDER", help="make the inputs here")
    parser.add_argument("--prompts", type=int, default=PROMPTS, help="of the large history and the console's ledger")
    parser.add_argument("--runs", type=int, default=3, help="of the first replay")
    options = parser.parse_args()
    if options.data and not any(options.data.glob("*/c*/*/**/*.jsonl")):
        parser.error(f"{options.data} holds no <history>/claude/projects or <history>/codex/sessions")
    compileall.compile_dir(Path(limbic_tui.__file__).parent, quiet=2)  # as an installer does
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in options.only or PARTS:
        with TemporaryDirectory(dir=options.scratch) as folder:
            for row in PARTS[part](options, Path(folder).absolute()):
                print(row, flush=True)


if __name__ == "__main__":
    main()
