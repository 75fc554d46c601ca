"""The pre-mortem: the chance of each failure mode, from a first prompt and the sessions that ended before it."""

import heapq
import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbic_tui.insight.course.history import Run
from limbic_tui.insight.course.intent import CUES, INTENTS
from limbic_tui.insight.course.modes import MODES, outcomes
from limbic_tui.insight.figures import Track
from limbic_tui.insight.forecast.similar import Floats, Similar
from limbic_tui.model.clock import moment

WEIGHTS = Path(__file__).with_name("risks.json")  # written by benchmarks/insight.py --write
MIN_EARLIER = 10  # sessions; with fewer, even a base rate is mostly chance
RECENT = 0.85  # what a session weighs beside the next, so the last seven or so make up the recent rate
PULL = 4.0  # imagined sessions at the base rate, which keep a small group's rate near it
SIMILAR = 2.0  # gives what the similar tasks say about the spread of the other features
FEATURES = (
    "bias", "base", "recent", "project", "alike", "agent", "similar", "similar corrections", "similar prompts",
    "corrections", "prompts", "steps", "length", "pause", "fork",
    *INTENTS, *CUES,
)  # fmt: skip


class Task(NamedTuple):
    """All that is known of a session once its first prompt is typed."""

    opening: tuple[str, ...]
    length: int
    project: str
    agent: str = ""
    ts: str = ""
    fork: bool = False
    text: str = ""


def task_of(run: Run) -> Task:
    session, course = run.session, run.course
    text = run.prompts[0].text if run.prompts and "unprompted" not in course.opening else ""
    place = (session.project, session.agent, session.ts, bool(session.parent))
    return Task(course.opening, course.opening_length, *place, text)


def ended(run: Run) -> str:
    return max(run.session.ended, run.session.ts)


class Past:
    """Running counts over the sessions that have ended. The last column of each counts the sessions."""

    def __init__(self) -> None:
        self.all = np.zeros(len(MODES) + 1)
        self._recent = np.zeros(len(MODES) + 1)
        self._groups: dict[tuple[str, str], Floats] = defaultdict(lambda: np.zeros(len(MODES) + 1))
        self._sizes = np.zeros(4)
        self._similar = Similar(len(MODES) + 2)
        self._ended = ""

    def add(self, run: Run, happened: Floats) -> None:
        row = np.append(happened, 1.0)
        self.all += row
        self._recent = RECENT * self._recent + row
        task = task_of(run)
        for group in _groups(task):
            self._groups[group] += row
        sizes = np.array([*np.log1p([len(run.corrections), len(run.prompts), run.session.steps]), 1.0])
        self._sizes = RECENT * self._sizes + sizes
        self._similar.add(task.text, np.append(happened, sizes[:2]))
        self._ended = ended(run)

    def base(self) -> Floats:
        base: Floats = (self.all[:-1] + 0.5) / (self.all[-1] + 1)
        return base

    def features(self, task: Task) -> Floats:
        base = self.base()
        groups = np.array([self._recent, *(self._groups[group] for group in _groups(task))])
        shifts = _log_odds((groups[:, :-1] + PULL * base) / (groups[:, -1:] + PULL)) - _log_odds(base)
        sizes = self._sizes[:-1] / max(self._sizes[-1], 1.0) - (0.5, 1.5, 4.0)  # about the usual of each
        hours = (moment(task.ts) - moment(self._ended)).total_seconds() / 3600 if task.ts and self._ended else 1.0
        length = math.log1p(min(task.length, 2000)) - 4.5 if task.length else 0.0
        near = SIMILAR * self._similar.shift(task.text)
        shifts = np.vstack([shifts, near[:-2] / np.sqrt(base * (1 - base))])
        own = [*near[-2:], *sizes, length, math.log(min(max(hours, 0.01), 200)) / 2, task.fork]
        own += [name in task.opening for name in (*INTENTS, *CUES)]
        return np.column_stack([np.ones(len(MODES)), _log_odds(base), shifts.T, np.tile(own, (len(MODES), 1))])


def _groups(task: Task) -> list[tuple[str, str]]:
    kind = "command" if "command" in task.opening else task.opening[0] if task.opening else ""
    return [("project", task.project), ("alike", kind), ("agent", task.agent)]


def _log_odds(chance: Floats) -> Floats:
    odds: Floats = np.log(chance / (1 - chance))
    return odds


def chances(features: Floats, weights: Floats) -> Floats:
    found: Floats = 1 / (1 + np.exp(-(features * weights).sum(axis=-1)))
    return found


@cache
def shipped() -> Floats:
    weights = json.loads(WEIGHTS.read_text("utf-8"))["weights"]
    return np.array([[weights[mode.name][name] for name in FEATURES] for mode in MODES])


class Forecast(NamedTuple):
    """Each array has one entry for each mode. `skill` is the Brier skill of the `scored` forecasts before this one."""

    earlier: int
    counts: Floats
    base: Floats
    model: Floats
    skill: Floats
    scored: int
    trusted: NDArray[np.bool_]  # the model has proved better than the base rate
    features: Floats

    @property
    def shown(self) -> Floats:
        return np.where(self.trusted, self.model, self.base)


class _Running(NamedTuple):
    """A session that has begun. `said` holds the model's chances and the base rates, if there was a forecast."""

    ends: str
    number: int
    said: Floats | None


def walk(runs: Sequence[Run], weights: Floats, then: Task | None = None) -> Iterator[Forecast]:
    """A forecast for each run, oldest first, and last for a new task. A session still open at the time is not used."""
    past, errors, scored = Past(), np.zeros((2, len(MODES))), 0
    tracks = [Track(len(MODES)) for _ in MODES]
    running: list[_Running] = []
    for number, task in enumerate([*map(task_of, runs), *filter(None, [then])]):
        while running and (number == len(runs) or running[0].ends < task.ts):
            _, over, said = heapq.heappop(running)
            happened = np.array(outcomes(runs[over]), dtype=float)
            past.add(runs[over], happened)
            if said is not None:
                missed = (said - happened) ** 2
                errors, scored = errors + missed, scored + 1
                (by_model, by_base), (model_missed, base_missed) = said, missed
                worst = np.maximum(*((by_model - y) ** 2 - (by_base - y) ** 2 for y in (0, 1)))
                for track, gain, risked in zip(
                    tracks, (base_missed - model_missed).tolist(), worst.tolist(), strict=True
                ):
                    track.score(gain, risked)
        features, base, earlier = past.features(task), past.base(), int(past.all[-1])
        model = chances(features, weights)
        model_errors, base_errors = errors
        skill = 1 - model_errors / base_errors if scored else np.zeros(len(MODES))
        trusted = np.array([track.proven for track in tracks]) & (skill > 0)
        yield Forecast(earlier, past.all[:-1].copy(), base, model, skill, scored, trusted, features)
        if number < len(runs):
            said = np.array([model, base]) if earlier >= MIN_EARLIER else None
            heapq.heappush(running, _Running(ended(runs[number]), number, said))
