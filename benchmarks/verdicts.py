"""Simulates holdouts, and judges them with limbic's own code: `python benchmarks/verdicts.py [--runs N]`.

`judge` looks after every session and keeps whatever it has ever ruled out. So one call on a whole run tells what a
person who looked after every session would have seen: the first proof, and the narrowest interval.
"""

import argparse
import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from limbic_tui.measure.holdout.trials import Trial
from limbic_tui.measure.holdout.verdict import Judgement, judge

SEED = 20260302
Curve = Callable[[np.ndarray], np.ndarray]  # of the time, which runs from 0 to 1


class World(NamedTuple):
    name: str
    rate: float | Curve  # of misses without the rule
    ratio: float = 1.0  # with the rule, against without
    share: float | Curve = 0.2
    rules: int = 1  # their arms are drawn apart, and their misses come together in the same bad sessions
    sessions: int = 500


def falling(time):
    return 0.4 - 0.39 * time


def spells(time):
    return np.where(time * 10 % 2 < 1, 0.4, 0.02)


def changing(time):
    return np.select([time < 1 / 3, time < 2 / 3], [0.5, 0.2], 0.05)


USELESS = [
    *(World(f"useless, misses {rate:.0%}", rate) for rate in (0.01, 0.05, 0.1, 0.2, 0.4)),
    World("useless, misses fall from 40% to 1%", falling),
    World("useless, misses rise from 1% to 40%", lambda time: falling(1 - time)),
    World("useless, spells of 40% and 2%", spells),
    World("useless, misses fall as the share goes 50%, 20%, 5%", falling, share=changing),
    World("4 useless rules pooled, misses 20%", 0.2, rules=4, sessions=250),
    World("4 useless rules pooled, misses fall", falling, rules=4, sessions=250),
]
TARGET = World("cuts 30% by four fifths", 0.3, 0.2, sessions=300)
EFFECTIVE = [
    TARGET,
    World("the same, with half held out", 0.3, 0.2, share=0.5, sessions=200),
    World("cuts 10% by four fifths", 0.1, 0.2),
    World("cuts 30% by half", 0.3, 0.5),
    World("cuts 80% by half", 0.8, 0.5, sessions=200),
    World("cuts by 63% as misses and share fall", falling, 0.37, share=changing),
    World("doubles 20%", 0.2, 2.0),
    World("4 rules pooled, each cuts 30% by four fifths", 0.3, 0.2, rules=4, sessions=150),
]


class Row(NamedTuple):
    world: World
    graduated: float  # share of runs that were ever proved to help
    median: float  # sessions until then
    covered: float  # share of runs whose interval held the true ratio at every look


def trials(world: World, random: np.random.Generator) -> list[Trial]:
    time = np.linspace(0, 1, world.sessions)
    rate, share = (curve(time) if callable(curve) else np.full_like(time, curve) for curve in (world.rate, world.share))
    luck = random.random(world.sessions)
    found = []
    for _ in range(world.rules):
        held = random.random(world.sessions) < share
        missed = luck < np.where(held, rate, rate * world.ratio)
        rows = enumerate(zip(share.tolist(), held.tolist(), missed.tolist(), strict=True))
        found += [Trial(name := f"{number:05}", name, *row) for number, row in rows]
    return found


def covers(judgement: Judgement, ratio: float) -> bool:
    """The ends are ruled out themselves, so they do not count as covering."""
    return judgement.evidence.low < ratio < judgement.evidence.high


def simulate(world: World, runs: int) -> Row:
    random = np.random.default_rng([SEED, *world.name.encode()])
    waits, covered = [], 0
    for _ in range(runs):
        judgement = judge(trials(world, random))
        proved = judgement.evidence.proved_at
        waits.append(math.inf if proved is None else proved + 1)
        covered += covers(judgement, world.ratio)
    return Row(world, float(np.isfinite(waits).mean()), float(np.median(waits)), covered / runs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="for each row")
    runs, sound = parser.parse_args().runs, True
    print("| Rule | Sessions | Ever graduates | Median sessions to graduate | Interval always covers |")
    print("|---|--:|--:|--:|--:|")
    for world in (*USELESS, *EFFECTIVE):
        row = simulate(world, runs)
        median = f"{row.median:.0f}" if math.isfinite(row.median) else "-"
        print(f"| {world.name} | {world.sessions} | {row.graduated:.1%} | {median} | {row.covered:.1%} |", flush=True)
        sound &= row.covered >= 0.95 and (world.ratio < 1 or row.graduated <= 0.05)
        sound &= world is not TARGET or row.median <= 100
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
