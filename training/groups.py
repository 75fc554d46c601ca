"""Fits the network that judges a group's members, and the models that rank groups."""

import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from limbic_tui.propose.mining.ranking import Ranker
from limbic_tui.propose.mining.search import groups
from limbic_tui.text.phrases.groups import gather
from training.phrases import USUAL_REPEAT, History

SEEDS = 5  # of one repeat's phrases
HIDDEN = 16
GOOD = 0.65  # precision times recall to the power of 0.4, from which a group is all that a card can be
OVERLAP = 0.4  # groups that share this much of their sentences share one vote


class Rows(NamedTuple):
    facts: np.ndarray
    truth: np.ndarray
    weight: np.ndarray


def member_rows(history: History) -> Iterator[Rows]:
    """Groups are grown from each repeat's most central phrases, and from its sentence."""
    index = history.index
    for repeat, gives, keys in zip(history.repeats, history.gives, history.keys, strict=True):
        if len(set(index.prompt[own := np.flatnonzero(keys)])) < 2:
            continue
        central = sorted(own, key=lambda each: -index.cosines(index.vector(each))[own].sum())[
            : max(2, 2 * len(own) // 3)
        ]
        distinct = list({index.text(each).lower(): each for each in central}.values())
        seeds = [(index.vector(each), False) for each in distinct[:: max(1, len(distinct) // (SEEDS - 1))][:SEEDS]]
        for seed, outside in (*seeds, (index.vector_of_sentence(repeat["rule"]), True)):
            if found := gather(index, seed, outside):
                weight = min(1, USUAL_REPEAT / max(gives.sum(), 1)) ** 0.5
                yield Rows(found.facts, gives[index.prompt[found.phrases]], np.full(len(found.phrases), weight))


def fit_members(rows: Sequence[Rows]) -> dict[str, np.ndarray]:
    facts, truth, weight = map(np.concatenate, zip(*rows, strict=True))
    mean, spread = facts.mean(0), facts.std(0) + 1e-9
    model = MLPClassifier((HIDDEN,), alpha=0.05, max_iter=15, batch_size=512, learning_rate_init=0.005, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # more passes change no figure
        model.fit((facts - mean) / spread, truth, sample_weight=weight)
    first = model.coefs_[0] / spread[:, None]
    return {
        "member_in": np.vstack([first, model.intercepts_[0] - mean @ first]),
        "member_out": np.r_[model.coefs_[1][:, 0], model.intercepts_[1]],
    }


def group_rows(history: History) -> tuple[Rows, Rows]:
    """Of every group, how good a card it is; and of those that are a repeat, whether that is a shortcut."""
    index, ranker = history.index, Ranker(history.index)
    found = [group for _, group in groups(index)]
    held = np.zeros((len(found), len(index.prompt)), np.float32)
    worth, chore = np.zeros(len(found)), np.zeros(len(found))
    for row, group in enumerate(found):
        held[row, index.sentence[group.phrases]] = 1
        shared = history.gives[:, index.prompt[group.phrases]].sum(1)
        if shared.max(initial=0) >= max(2, len(group.phrases) / 2):
            best = shared.argmax()
            precision = np.isin(index.sentence[group.phrases], index.sentence[history.keys[best]]).mean()
            worth[row] = min(1, precision * (shared[best] / history.gives[best].sum()) ** 0.4 / GOOD)
            chore[row] = history.repeats[best]["kind"] == "shortcut"
    both, sizes = held @ held.T, held.sum(1)
    votes = 1 / (both > OVERLAP * (sizes[:, None] + sizes - both)).sum(1)
    facts, kinds = (np.array([facts_of(group) for group in found]) for facts_of in (ranker.facts, ranker.kind_facts))
    return Rows(facts, worth, votes), Rows(kinds, chore, votes * worth)


def fit_linear(rows: Sequence[Rows], looseness: float) -> np.ndarray:
    """A truth between 0 and 1 is two rows."""
    facts, truth, weight = map(np.concatenate, zip(*(each for each in rows if len(each.truth)), strict=True))
    mean, spread = facts.mean(0), facts.std(0) + 1e-9
    scaled, sides = np.tile((facts - mean) / spread, (2, 1)), np.repeat([1, 0], len(truth))
    model = LogisticRegression(C=looseness, max_iter=500).fit(
        scaled, sides, np.r_[weight * truth, weight * (1 - truth)]
    )
    slopes = model.coef_[0] / spread
    return np.r_[slopes, model.intercept_[0] - mean @ slopes]
