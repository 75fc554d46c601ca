"""Fits the labeller's weights, and its thresholds on histories that the weights have not seen."""

import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from limbic_tui.detect.labelling.exchange import Exchange
from limbic_tui.detect.labelling.features import BITS, family_columns, features
from limbic_tui.detect.labelling.views import see
from limbic_tui.detect.labelling.weights import HEADS, PARTS, Weights, chances_of
from limbic_tui.model.event import CORRECTIVE
from limbic_tui.model.transcript import Turn
from training.corpus import Example, invented_examples

FOLDS = 5
LOOSENESS = 0.6  # scikit-learn's C; from 0.5 to 2 the figures hardly move
# What a row weighs against a real prompt in its real context.
REAL_BARE = 0.4  # the same prompt without context, so that the model is sound where there is none
INVENTED_BARE = {True: 0.3, False: 1.0}  # twice, by its lesson flag: lessons are commoner here than in life
INVENTED_PLACED = 0.15  # an invented prompt in the context of a real one of its label, twice
_BARE_TURNS = ("", "", "ok", "Done.", "OK.", "Sure.", "Done. The change is in place.", "I have updated it.")


class Table(Struct):
    """The rows to train on. `history` is "" for a row that owes nothing to one; `real` marks those left as found.

    After the features, `matrix` has two columns that mark the invented rows, bare and placed. They take up how much
    commoner complaints are there than in life, and their weights are thrown away.
    """

    matrix: sparse.csr_matrix
    truth: np.ndarray
    weight: np.ndarray
    history: np.ndarray
    real: np.ndarray

    def without(self, histories: Sequence[str]) -> "Table":
        keep = ~np.isin(self.history, histories)
        return Table(self.matrix[keep], self.truth[keep], self.weight[keep], self.history[keep], self.real[keep])


def table_of(real: Sequence[Example]) -> Table:
    chance = random.Random(0)
    rows = [(example, 1.0) for example in real]
    rows += [(_bare(example, chance), REAL_BARE) for example in real]
    invented = list(invented_examples())
    rows += [(_bare(example, chance), INVENTED_BARE[example.lesson]) for example in invented * 2]
    rows += [(example, INVENTED_PLACED) for example in _placed(invented * 2, real, chance)]
    history = np.array([example.history for example, _ in rows])
    made_up = np.arange(len(rows)) >= 2 * len(real)
    marks = np.column_stack([made_up & (history == ""), made_up & (history != "")])
    return Table(
        sparse.hstack([matrix_of([example.exchange for example, _ in rows]), sparse.csr_matrix(marks)], "csr", float),
        np.array([_truth(example) for example, _ in rows]),
        np.array([weight for _, weight in rows]),
        history,
        np.arange(len(rows)) < len(real),
    )


def matrix_of(exchanges: Sequence[Exchange]) -> sparse.csr_matrix:
    seen = list(map(see, exchanges))
    batches = (features(seen[start : start + 256]) for start in range(0, len(seen), 256))
    blocks = [sparse.csr_matrix((f.values, (f.rows, f.columns)), (f.rows[-1] + 1, 1 << BITS)) for f in batches]
    families = sparse.lil_matrix((len(seen), 1 << BITS))
    for row, (columns, value) in enumerate(map(family_columns, seen)):
        for column in columns:
            families[row, column] = value
    return sparse.vstack(blocks, "csr", float) + families.tocsr()


def folds_of(table: Table, count: int = FOLDS) -> list[list[str]]:
    """Whole histories, dealt largest first to the fold with the fewest prompts."""
    sizes = Counter(table.history[table.real].tolist())
    folds: list[list[str]] = [[] for _ in range(count)]
    for history, _ in sizes.most_common():
        min(folds, key=lambda fold: sum(sizes[name] for name in fold)).append(history)
    return folds


def fit(table: Table) -> Weights:
    fitted = [regression(table, head) for head in range(len(HEADS))]
    exact = np.array([weights[: 1 << BITS] for weights, _ in fitted]).T
    scale = np.abs(exact).max(axis=0) / 127
    bias = np.array([bias for _, bias in fitted], np.float32)
    return Weights(np.round(exact / scale).astype(np.int8, "C"), scale.astype(np.float32), bias, *_thresholds(table))


def regression(table: Table, head: int) -> tuple[np.ndarray, float]:
    """A feature is regularised the less the rarer it is, which is what TF-IDF does, at no cost when labelling."""
    rarity = np.log(len(table.weight) / (1 + np.bincount(table.matrix.indices, minlength=table.matrix.shape[1]))) + 1
    rarity /= rarity[table.matrix.indices].mean()
    matrix = table.matrix.copy()
    matrix.data *= rarity[matrix.indices]
    model = LogisticRegression(C=LOOSENESS, solver="liblinear", dual=True, tol=0.1, max_iter=15, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # more passes change no figure
        model.fit(matrix, table.truth[:, head], table.weight)
    return model.coef_[0] * rarity, model.intercept_[0]


def _thresholds(table: Table) -> list[float]:
    """For corrective and lesson: where F1 is best over three inner folds."""
    scores = np.zeros((len(table.weight), len(HEADS)), np.float32)
    for fold in folds_of(table, 3):
        rest, held = table.without(fold), np.isin(table.history, fold)
        for head in (0, 1, *(HEADS.index(part) for parts in PARTS for part in parts)):
            weights, bias = regression(rest, head)
            scores[held, head] = table.matrix[held] @ weights + bias
    chances = chances_of(scores)
    return [_best_cut(table.truth[table.real, head], chances[table.real, head]) for head in range(2)]


def _best_cut(truth: np.ndarray, chances: np.ndarray) -> float:
    """The middle of the plateau, since the very peak is noise."""
    precision, recall, cuts = precision_recall_curve(truth, chances)
    f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-9))[:-1]
    return round(float(np.median(cuts[f1 >= f1.max() - 0.01])), 3)


def _truth(example: Example) -> list[bool]:
    corrective = example.label in CORRECTIVE
    derived = {"corrective": corrective, "lesson": example.lesson, "corrective lesson": corrective and example.lesson}
    return [derived.get(head, example.label == head) for head in HEADS]


def _bare(example: Example, chance: random.Random) -> Example:
    """As a prompt comes from a list of prompts, or from a session in which the agent says next to nothing."""
    before, after = (Turn("", "", opening=words, reply=words) for words in chance.choices(_BARE_TURNS, k=2))
    position = example.exchange.position if example.history else chance.choice((0, 1, 1, 1, 2, 3, 5, 9))
    exchange = Exchange(
        example.exchange.prompt, before, after, position=position, tried=bool(position and before.reply)
    )
    return replace(example, exchange=exchange)


def _placed(invented: Sequence[Example], real: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    """Each belongs to the history that lent its context, so it is left out whenever that history is."""
    alike = defaultdict(list)
    for example in real:
        alike[example.label, example.lesson].append(example)
    for example in invented:
        if lenders := alike[example.label, example.lesson]:
            lender = chance.choice(lenders)
            yield replace(lender, exchange=replace(lender.exchange, prompt=example.exchange.prompt))
