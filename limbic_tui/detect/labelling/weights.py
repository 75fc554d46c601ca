"""The trained model: one logistic regression for each question about a prompt, over shared hashed features."""

from functools import cache
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from limbic_tui.detect.labelling.features import BITS, Features
from limbic_tui.model.errors import LimbicError

FORMAT = 2
SHIPPED = Path(__file__).with_name("weights.npz")
HEADS = (
    "corrective", "lesson", "correction", "fix_request", "challenge", "missed_step", "directive", "accept", "not_typed",
    "corrective lesson",
)  # fmt: skip
# Each of the first two heads is the sum of these. Its parts are worded differently, so each is easier to learn alone.
PARTS = (("correction", "fix_request", "challenge"), ("missed_step", "directive", "corrective lesson"))
_PART_COLUMNS = np.array([[HEADS.index(part) for part in parts] for parts in PARTS])


class Weights(Struct, frozen=True):
    table: NDArray[np.int8]  # a row for each feature bucket and a column for each head, in steps of `scale`
    scale: NDArray[np.float32]
    bias: NDArray[np.float32]
    corrective: float  # the chances from which a prompt gets that label, chosen for the best F1
    lesson: float

    def scores(self, features: Features) -> NDArray[np.float32]:
        """Log odds: a row for each exchange and a column for each head."""
        starts = np.searchsorted(features.rows, np.arange(features.rows[-1] + 1))
        terms = self.table.take(features.columns, axis=0) * features.values[:, None]
        scores: NDArray[np.float32] = np.add.reduceat(terms, starts) * self.scale + self.bias
        return scores

    def gain(self, columns: list[int], value: float) -> NDArray[np.float32]:
        """What further features add to a row of scores."""
        gain: NDArray[np.float32] = self.table[columns].sum(axis=0, dtype=np.float32) * value * self.scale
        return gain

    def save(self, path: Path) -> None:
        cuts = [self.corrective, self.lesson]
        np.savez_compressed(path, format=FORMAT, table=self.table, scale=self.scale, bias=self.bias, cuts=cuts)


def chances_of(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """Corrective and lesson are the mean of two estimates: their own head's, and the sum of their parts."""
    chances = 1 / (1 + np.exp(-scores))
    wholes = (chances[:, : len(PARTS)] + np.minimum(chances[:, _PART_COLUMNS].sum(axis=2), 1)) / 2
    return np.concatenate((wholes, chances[:, len(PARTS) :]), axis=1)


@cache
def load(path: Path = SHIPPED) -> Weights:
    try:
        with np.load(path) as file:
            weights = Weights(file["table"], file["scale"], file["bias"], *file["cuts"].tolist())
            if file["format"] != FORMAT or weights.table.shape != (1 << BITS, len(HEADS)):
                raise ValueError("they were trained for another version")
    except Exception as error:  # a damaged archive raises errors of zipfile, zlib and numpy, with no common base
        raise LimbicError(f"The labeller's weights in {path} cannot be read: {error}", "Reinstall limbic.") from error
    return weights
