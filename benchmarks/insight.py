"""How well the pre-mortem, the follow-up guesses and the strategies foretell later sessions.

    python -m benchmarks.insight HISTORIES LABELS [--write]

HISTORIES holds a folder for each history, with `claude` and `codex` in it, and LABELS is labels.jsonl. Every forecast
uses earlier sessions only, and weights that were fitted without its history. Prompts take their labels from LABELS,
because the shipped labeller was trained on them. --write fits the shipped weights to all histories.
"""

import argparse
import json
from collections import Counter, defaultdict
from datetime import datetime
from itertools import chain
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from msgspec.structs import replace

from benchmarks.scores import auc, brier_skill
from limbic_tui.insight.course.history import Run, alone, attended, grouped, runs_of
from limbic_tui.insight.course.modes import MODES, outcomes
from limbic_tui.insight.forecast import risks
from limbic_tui.insight.forecast.follow_ups import Habits
from limbic_tui.insight.precedents import miner
from limbic_tui.insight.precedents.cases import cases_of
from limbic_tui.model.course import Course
from limbic_tui.model.event import Event, Label
from limbic_tui.model.session import Session
from limbic_tui.replay.run import replay
from limbic_tui.store.home import Home

RIDGE = 40.0  # pulls every weight towards "the base rate is right"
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


def examples(runs: list[Run]) -> tuple[np.ndarray, np.ndarray]:
    walk = risks.walk(runs, np.zeros((len(MODES), len(risks.FEATURES))))
    pairs = [(f.features, outcomes(run)) for run, f in zip(runs, walk, strict=True) if f.earlier >= risks.MIN_EARLIER]
    features = np.array([x for x, _ in pairs]).reshape(-1, len(MODES), len(risks.FEATURES))
    return features, np.array([y for _, y in pairs], dtype=float).reshape(-1, len(MODES))


def fit(parts: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """A logistic regression for each mode, by Newton's method."""
    features, happened = (np.concatenate(each) for each in zip(*parts, strict=True))
    prior = np.array([name == "base" for name in risks.FEATURES], dtype=float)
    weights = np.tile(prior, (len(MODES), 1))
    for at in range(len(MODES)):
        x, y = features[:, at], happened[:, at]
        for _ in range(6):
            chance = risks.chances(x, weights[at])
            curve = (x.T * chance * (1 - chance)) @ x + RIDGE * np.eye(len(prior))
            weights[at] -= np.linalg.solve(curve, x.T @ (chance - y) + RIDGE * (weights[at] - prior))
    return weights


def premortem(histories: Histories, write: bool) -> None:
    own = {name: attended(runs) for name, runs in histories.items()}
    parts = {name: examples(runs) for name, runs in own.items()}
    if write:
        named = zip(MODES, fit(list(parts.values())).round(3).tolist(), strict=True)
        weights = {mode.name: dict(zip(risks.FEATURES, row, strict=True)) for mode, row in named}
        risks.WEIGHTS.write_text(json.dumps({"version": 1, "weights": weights}, indent=1) + "\n")
    rows = []
    for name, runs in own.items():
        walk = risks.walk(runs, fit([part for other, part in parts.items() if other != name]))
        pairs = zip(runs, walk, strict=True)
        rows += [(name, outcomes(run), f.model, f.base, f.shown) for run, f in pairs if f.earlier >= risks.MIN_EARLIER]
    names, happened, model, base, shown = map(np.array, zip(*rows, strict=True))
    print(f"{len(rows):,} sessions of {len(set(names))} histories. AUC is the model's, then the base rate's.\n")
    print("| Failure mode | Base rate | AUC, pooled | AUC, within a history | Brier skill | Skill as shown |")
    print("|---|--:|--:|--:|--:|--:|")
    for at, mode in enumerate(MODES):
        y, ours, theirs = happened[:, at], model[:, at], base[:, at]
        pooled = " / ".join(f"{auc(p.tolist(), y.tolist()) or 0:.2f}" for p in (ours, theirs))
        inside = " / ".join(f"{within(names, p, y):.2f}" for p in (ours, theirs))
        skills = " | ".join(f"{brier_skill(p, theirs, y):+.3f}" for p in (ours, shown[:, at]))
        print(f"| {mode.name} | {y.mean():.0%} | {pooled} | {inside} | {skills} |")


def within(names: np.ndarray, chances: np.ndarray, happened: np.ndarray) -> float:
    """The mean of the histories' own AUCs, each weighed by its sessions."""
    found = [(auc(chances[names == n].tolist(), happened[names == n].tolist()), (names == n).sum()) for n in set(names)]
    known = [(value, size) for value, size in found if value is not None]
    return sum(value * size for value, size in known) / max(sum(size for _, size in known), 1)


def follow_ups(histories: Histories) -> None:
    projects = (
        own for runs in histories.values() for own in grouped(attended(runs), lambda r: [r.session.project]).values()
    )
    habits = [Habits(own) for own in projects]
    scored = [each for habit in habits for each in habit.scored]
    print(f"\n{sum(len(habit.steps) for habit in habits):,} follow-ups.\n")
    print("| Guesses | Made | Hit rate | Base rate | Always the commonest request |\n|---|--:|--:|--:|--:|")
    for name, made in (("all", scored), ("told to the agent", [each for each in scored if each.told])):
        if made:
            rates = zip(*((e.guess == e.step.ask, e.base, e.commonest == e.step.ask) for e in made), strict=True)
            print(f"| {name} | {len(made):,} | {' | '.join(f'{fmean(rate):.0%}' for rate in rates)} |")


def strategy_files(histories: Histories) -> None:
    """Each time that the subject of a strategy with a file came up again, was that file changed?"""
    trials = defaultdict(list)
    for runs in histories.values():
        for at, run in enumerate(runs):
            if at % STRIDE == 0:
                earlier = alone(each for each in runs[:at] if risks.ended(each) < run.session.ts)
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
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    labels = defaultdict(list)
    for row in map(json.loads, given.labels.read_bytes().splitlines()):
        labels[row["history"]].append(row)
    histories = {
        path.name: read(path, labels[path.name]) for path in sorted(given.histories.iterdir()) if path.is_dir()
    }
    premortem(histories, given.write)
    follow_ups(histories)
    strategy_files(histories)
    repeated_failures(histories)


if __name__ == "__main__":
    main()
