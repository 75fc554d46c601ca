"""The trained weights by which repeats are found. `training/repeats.py` writes them, and they hold no text."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from limbic_tui.model.errors import LimbicError
from limbic_tui.text.phrases.reading import Floats, Ints, Packed, Reading, edges, read, run_sums
from limbic_tui.text.terms import SORT_BITS

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.npz")
BITS = 18  # the highest of a term, which choose its bucket
BUCKETS = 1 << BITS


class Weights(NamedTuple):
    """The first three have a weight for each bucket of terms. A linear model's last weight is its bias."""

    wish: Floats  # whether a phrase is the kind of thing that people repeat
    chore: Floats  # whether a phrase that is repeated asks for a chore
    key: Floats  # how well a term alone finds the rest of its repeat; after the buckets, a weight for each sort
    member_in: Floats  # the two layers that say whether a prompt belongs to a group
    member_out: Floats
    repeat: Floats  # whether a group is a repeat
    shortcut: Floats  # whether a repeat is a shortcut

    def keys(self, terms: Ints) -> Floats:
        worth: Floats = self.key[bucket(terms)] + self.key[BUCKETS + (terms & ((1 << SORT_BITS) - 1))]
        return worth

    def save(self, path: Path) -> None:
        halves = {
            name: array.astype(np.float16 if len(array) > BUCKETS else np.float32) for name, array in self.named()
        }
        np.savez_compressed(path, allow_pickle=False, format=FORMAT, **halves)

    def named(self) -> list[tuple[str, Floats]]:
        return list(zip(self._fields, self, strict=True))


def bucket(terms: Ints | Packed) -> Ints | Packed:
    return terms >> (32 - BITS)


def phrase_odds(reading: Reading, weights: Floats) -> Floats:
    """The log odds of each phrase, by `wish` or `chore`."""
    sums = run_sums(lambda terms: weights[bucket(terms)], reading.terms, edges(reading.lengths))
    odds: Floats = sums / np.sqrt(reading.lengths + 2) + weights[-1]
    return odds


def wishes(texts: Sequence[str], weights: Weights) -> Floats:
    """For each text, the log odds of its phrase that is likeliest to be repeated."""
    reading, best = read(texts), np.full(len(texts), -np.inf)
    np.maximum.at(best, np.repeat(np.arange(len(texts)), reading.phrases), phrase_odds(reading, weights.wish))
    return best


def linear(facts: Floats, weights: Floats) -> Floats:
    odds: Floats = facts @ weights[:-1] + weights[-1]
    return odds


def chance(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances


@cache
def load(path: Path = SHIPPED) -> Weights:
    try:
        with np.load(path) as file:
            if file["format"] != FORMAT:
                raise ValueError("they were trained for another version")
            return Weights(*(file[name].astype(np.float64) for name in Weights._fields))
    except Exception as error:  # a damaged archive raises errors of zipfile, zlib and numpy, with no common base
        raise LimbicError(f"The weights in {path} cannot be read: {error}", "Reinstall limbic.") from error
