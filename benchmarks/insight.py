"""How well the follow-up guesses and the strategies foretell later sessions.

    python -m benchmarks.insight HISTORIES LABELS

HISTORIES holds a folder for each history, with `claude` and `codex` in it, and LABELS is labels.jsonl. Every guess uses
earlier sessions only. Prompts take their labels from LABELS, because the shipped labeller was trained on them.
"""

import argparse
import json
from collections import Counter, defaultdict
from datetime import datetime
from itertools import chain
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from limbic_tui.insight.course.runs import Run, alone, attended, grouped, runs_of
from limbic_tui.insight.follow_ups import Habits
from limbic_tui.insight.precedents import miner
from limbic_tui.insight.precedents.cases import cases_of
from limbic_tui.model.course import Course
from limbic_tui.model.event import Event, Label
from limbic_tui.model.session import Session
from limbic_tui.replay.run import replay
from limbic_tui.store.home import Home

STRIDE = 3  # sessions between two minings of strategies
FILE_SHAPES = ("fix", "together", "topic")
Histories = dict[str, list[Run]]


def read(history: Path, labels: list[dict]) -> list[Run]:
    with TemporaryDirectory() as folder:
        home = Home(
            {"HOME": folder, "CLAUDE_CONFIG_DIR": str(history / "claude"), "CODEX_HOME": str(history / "codex")}
        )
        replay(home)
        return labelled(home.ledger.all(Session), home.ledger.all(Course), home.ledger.all(Event), labels)


def labelled(sessions: list[Session], courses: list[Course], events: list[Event], labels: list[dict]) -> list[Run]:
    """A prompt meets its label by id, else by time. One with no label is neutral."""
    rows = {key: row["label"] for row in labels for key in (row["id"], datetime.fromisoformat(row["ts"]))}

    def label(event: Event) -> Label:
        return Label(rows.get(event.id) or rows.get(datetime.fromisoformat(event.ts), "neutral"))

    return runs_of(sessions, courses, [replace(e, person=label(e)) if e.kind == "prompt" else e for e in events])


def follow_ups(histories: Histories) -> None:
    projects = (
        own for runs in histories.values() for own in grouped(attended(runs), lambda r: [r.session.project]).values()
    )
    habits = [Habits(own) for own in projects]
    scored = [each for habit in habits for each in habit.scored]
    print(f"\n{sum(len(habit.follow_ups) for habit in habits):,} follow-ups.\n")
    print("| Guesses | Made | Hit rate | Base rate | Always the commonest request |\n|---|--:|--:|--:|--:|")
    for name, made in (("all", scored), ("told to the agent", [each for each in scored if each.told])):
        if made:
            rates = zip(
                *((e.guess == e.follow_up.ask, e.base, e.commonest == e.follow_up.ask) for e in made), strict=True
            )
            print(f"| {name} | {len(made):,} | {' | '.join(f'{fmean(rate):.0%}' for rate in rates)} |")


def strategy_files(histories: Histories) -> None:
    """Each time that the subject of a strategy with a file came up again, was that file changed?"""
    trials = defaultdict(list)
    for runs in histories.values():
        for at, run in enumerate(runs):
            if at % STRIDE == 0:
                earlier = alone(each for each in runs[:at] if each.ended < run.session.ts)
                mined = miner.chosen((s for s, holds in miner.precedents(earlier) if holds), run.session.ts)
            cases = {(case.shape, case.subject): case for case in cases_of(run)}
            for found in (each for each in mined if each.shape in FILE_SHAPES and each.scope == run.session.project):
                if case := cases.get((found.shape, found.subject)):
                    editing = [each for each in earlier if each.session.project == found.scope and each.course.files]
                    busy = Counter(name for each in editing for name in each.named(each.course.files))
                    busiest = next(name for name, _ in busy.most_common() if name != found.subject)
                    trial = (found.answer in case.answers, busy[found.answer] / len(editing), busiest in case.answers)
                    trials[found.shape].append(trial)
    print("\n| Strategy | Came up again | Its file was right | Base rate | The busiest file was right |")
    print("|---|--:|--:|--:|--:|")
    for shape, rows in [*((shape, trials[shape]) for shape in FILE_SHAPES), ("all", [*chain(*trials.values())])]:
        rates = [f"{fmean(rate):.0%}" for rate in zip(*rows, strict=True)] or ["-"] * 3
        print(f"| {shape} | {len(rows):,} | {' | '.join(rates)} |")


def repeated_failures(histories: Histories) -> None:
    """How often the same test fails again at all, which a strategy for its fix needs."""
    fixes = [
        (name, run, each) for name, runs in histories.items() for run in runs for each in run.course.moments
        if each.kind == "fix"
    ]  # fmt: skip
    print(f"\n{len(fixes):,} failures were mended by an edit.\n")
    print("| Known by | Different ones | In 2 sessions or more | In 3 or more |\n|---|--:|--:|--:|")
    keys = {
        "test": lambda run, fix: fix.about != fix.by and fix.about,
        "test file": lambda run, fix: dict(run.course.suites).get(fix.at),
        "command": lambda run, fix: fix.by,
    }
    for kind, key in keys.items():
        seen = {(name, run.session.project, key(run, fix), run.id) for name, run, fix in fixes if key(run, fix)}
        times = Counter(row[:-1] for row in seen).values()
        print(f"| {kind} | {' | '.join(str(sum(n >= least for n in times)) for least in (1, 2, 3))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("histories", type=Path)
    parser.add_argument("labels", type=Path)
    given = parser.parse_args()
    labels = defaultdict(list)
    for row in map(json.loads, given.labels.read_bytes().splitlines()):
        labels[row["history"]].append(row)
    histories = {
        path.name: read(path, labels[path.name]) for path in sorted(given.histories.iterdir()) if path.is_dir()
    }
    follow_ups(histories)
    strategy_files(histories)
    repeated_failures(histories)


if __name__ == "__main__":
    main()
