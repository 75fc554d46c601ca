"""What a reader should know about a rule's sessions, and when that is bad enough to withhold the verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from limbic_tui.core.hook_files.session import TWIN
from limbic_tui.measure.holdout.evidence import Evidence
from limbic_tui.measure.holdout.trials import Trial
from limbic_tui.measure.results import Flag
from limbic_tui.model.text import count

LEAK_SHARE = 0.1  # a leak that was this wide probably reached sessions in which it went unnoticed
BALANCE_LINE = 1000  # an honest coin raises this alarm once in a thousand tests, however long they run
_TILTS = np.array([1 / 8, 1 / 4, 1 / 2, 2, 4, 8])  # odds of being held out, against those that were recorded
RECENT = 10  # the model in use is the commonest of this many sessions, so that one trial of another is no change


def leak(trials: Sequence[Trial], stated: str) -> Iterator[Flag]:
    """Flags held-out sessions that get the rule anyway. `stated` is a file that says it now, during the test."""
    held = [trial for trial in trials if trial.held]
    leaked = [trial for trial in held if trial.leaked]
    if leaked:
        text = (
            f"{count(len(leaked), 'held-out session')} of {len(held):,} got the rule anyway, from {leaked[-1].leaked}."
        )
        distrust = bool(stated or trials[-1].leaked) or len(leaked) > LEAK_SHARE * len(held)
        yield Flag("twin" if leaked[-1].leaked.startswith(TWIN) else "leak", text, distrust)
    elif stated:
        yield Flag("leak", f"{stated} says the same, so held-out sessions get the rule anyway.", distrust=True)


def balance(compared: Sequence[Trial]) -> Iterator[Flag]:
    """Tests the coin itself. It looks bent if sessions of one arm are being lost, or their records were changed."""
    shares = np.array([trial.share for trial in compared])[:, None]
    held = np.array([trial.held for trial in compared], dtype=bool)[:, None]
    bets = np.where(held, _TILTS, 1) / (shares * _TILTS + 1 - shares)
    if np.exp(np.log(bets).sum(axis=0).clip(max=60)).mean() >= BALANCE_LINE:
        text = f"{held.sum():,} of {len(compared):,} sessions were held out, where about {shares.sum():,.0f} should be."
        yield Flag("balance", text, distrust=True)


def shift(evidence: Evidence) -> Iterator[Flag]:
    if evidence.low >= evidence.high:
        yield Flag("shift", "Early and late sessions disagree: no single effect fits both.", distrust=True)


def commonest(models: Sequence[str]) -> str:
    """Of two that are equally common, the later."""
    return next(iter(Counter(model for model in reversed(models) if model).most_common(1)), ("", 0))[0]


def changes(trials: Sequence[Trial], labellers: Mapping[str, frozenset[str]], checked: bool) -> Iterator[Flag]:
    """Flags a change of model or labeller, and a missing check. These reach both arms alike, and bias nothing."""
    models = Counter(trial.model for trial in trials if trial.model)
    if len(models) > 1:
        listed = ", ".join(f"{model} in {number:,}" for model, number in models.most_common(3))
        yield Flag("model", f"The model changed during the test: {listed}.")
    names = sorted({name for trial in trials for name in labellers.get(trial.session, ())})
    if len(names) > 1 and (not checked or any(trial.corrected for trial in trials)):
        yield Flag("labeller", f"The labeller changed during the test: {', '.join(names)}.")
    if not checked:
        text = "It cannot be checked from the agent's actions, so only what you type can count as a miss."
        yield Flag("unchecked", text)


def instructions(trials: Sequence[Trial], projects: Sequence[str]) -> Iterator[Flag]:
    """Flags a change of the instruction files. `projects` has each trial's project and agent, whose files differ."""
    versions = {
        (project, trial.instructions) for trial, project in zip(trials, projects, strict=True) if trial.instructions
    }
    if changed := len(versions) - len({project for project, _ in versions}):
        yield Flag("instructions", f"The instruction files changed {count(changed, 'time')} during the test.")
