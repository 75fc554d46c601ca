"""Fits the weights of single terms, from the phrase in which each prompt of a repeat gives it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge

from limbic_tui.text.phrases.index import USUAL_KEY, Index
from limbic_tui.text.phrases.reading import Reading, read
from limbic_tui.text.phrases.weights import BUCKETS, Weights, bucket
from limbic_tui.text.terms import SORT_BITS
from training.corpus import invented_examples

SORTS = 1 << SORT_BITS
NEARLY_BEST = 0.65  # of the likeness of a prompt's best phrase, from which another of its phrases gives the repeat too
USUAL_REPEAT = 8  # prompts; those of a larger repeat weigh less
INVENTED = 0.3  # the weight of an invented prompt
SHARED = 2  # histories that must have a term for it to get a weight: any other tells of one person or project
UNTRAINED = Weights(*[np.zeros(BUCKETS + 1)] * 2, np.r_[np.zeros(BUCKETS), [USUAL_KEY] * SORTS], *[np.zeros(1)] * 4)


class History(NamedTuple):
    """`gives` has a row for each repeat and a column for each prompt, and `keys` one for each phrase."""

    name: str
    index: Index
    repeats: list[dict]
    gives: np.ndarray
    keys: np.ndarray


def history_of(name: str, index: Index, repeats: list[dict]) -> History:
    """The labels name prompts. The phrase is the one most like the repeat's sentence and its other prompts."""
    ids = [event.id for event in index.prompts.events]
    gives = np.array([np.isin(ids, repeat["prompts"]) for repeat in repeats], bool).reshape(-1, len(ids))
    keys = np.zeros((len(repeats), len(index.prompt)), bool)
    for row, repeat in enumerate(repeats):
        if not (own := gives[row][index.prompt]).any():
            continue
        likeness = stated = index.cosines(index.vector_of_sentence(repeat["rule"]))
        for _ in range(2):
            best = index.best(np.where(own, likeness, -1), 0)
            others = (index.cosines(index.vector(each)) * (index.prompt != index.prompt[each]) for each in best)
            likeness = stated + sum(others) / max(len(best) - 1, 1)
        most = np.zeros(len(ids))
        np.maximum.at(most, index.prompt, likeness)
        keys[row] = own & (likeness >= NEARLY_BEST * most[index.prompt]) & (likeness > 0)
    return History(name, index, repeats, gives, keys)


def fit_terms(histories: Sequence[History]) -> Weights:
    """`wish`, `chore` and `key`."""
    rows = [row for history in histories for row in _phrase_rows(history)]
    invented = [e for e in invented_examples() if e.lesson or e.label in ("accept", "neutral", "fix_request")]
    for lesson in (True, False):
        reading = read([example.exchange.prompt.text for example in invented if example.lesson == lesson])
        count = len(reading.lengths)
        rows.append((_matrix(reading), np.full(count, lesson), INVENTED * reading.whole, np.full(count, -1)))
    seen = sum(np.bincount(np.unique(bucket(each.index.reading.terms)), minlength=BUCKETS) for each in histories)
    shared = seen >= SHARED
    shared[rows[-1][0].indices] = shared[rows[-2][0].indices] = True
    matrices, *columns = zip(*rows, strict=True)
    matrix = sparse.vstack(matrices, "csr") @ sparse.diags(shared.astype(float))
    wished, weight, chore = map(np.concatenate, columns)
    known = chore >= 0
    return UNTRAINED._replace(
        wish=_regression(matrix, wished, weight, 1.5),
        chore=_regression(matrix[known], chore[known], weight[known], 3),
        key=_keys(histories, shared),
    )


def _phrase_rows(history: History) -> Iterator[tuple]:
    """The features, whether each phrase gives a repeat, its weight, and whether that is a chore (-1 for no repeat)."""
    index, wished = history.index, history.keys.any(0)
    copies = Counter(texts := [index.text(at).lower() for at in range(len(index.prompt))])
    weight = np.array([copies[text] ** -0.8 for text in texts])
    beside = np.isin(index.sentence, index.sentence[wished]) & ~wished
    weight *= np.where(beside, 0, np.where(history.gives.any(0)[index.prompt] & ~wished, 0.5, 1))
    chore = np.full(len(wished), -1)
    for repeat, keys in zip(history.repeats, history.keys, strict=True):
        weight[keys & (chore < 0)] *= min(1, USUAL_REPEAT / len(repeat["prompts"])) ** 0.5
        chore[keys] = repeat["kind"] == "shortcut"
    yield _matrix(index.reading), wished, weight, chore
    if history.repeats:
        stated = read([repeat["rule"] for repeat in history.repeats])
        kinds = np.repeat([int(repeat["kind"] == "shortcut") for repeat in history.repeats], stated.phrases)
        yield _matrix(stated), np.ones(len(kinds), bool), stated.whole * 1.0, kinds


def _matrix(reading: Reading) -> sparse.csr_matrix:
    values = np.repeat((reading.lengths + 2.0) ** -0.5, reading.lengths)
    bounds = np.r_[0, np.cumsum(reading.lengths)]
    return sparse.csr_matrix((values, bucket(reading.terms), bounds), (len(reading.lengths), BUCKETS))


def _regression(matrix: sparse.csr_matrix, truth: np.ndarray, weight: np.ndarray, looseness: float) -> np.ndarray:
    kept = weight > 0
    model = LogisticRegression(C=looseness, solver="liblinear", tol=1e-3, random_state=0)
    model.fit(matrix[kept], truth[kept], weight[kept])
    return np.r_[model.coef_[0], model.intercept_]


def _keys(histories: Sequence[History], shared: np.ndarray) -> np.ndarray:
    """A term's target is the geometric mean of the precision and the recall with which it finds a repeat's prompts."""
    rows = defaultdict(list)
    for history in histories:
        index = history.index
        for gives, keys in zip(history.gives, history.keys, strict=True):
            found, counts = index.own(phrases := np.flatnonzero(keys))
            holders = Counter(
                term for term, _ in set(zip(found, np.repeat(index.prompt[phrases], counts), strict=True))
            )
            for term, times in sorted(holders.items()):
                if index.spread[term] > 1 and gives.sum() > 1:
                    inside = index.in_prompts(np.array([term]), np.ones(1)) @ gives - 1
                    rows["term"].append(index.terms[term])
                    rows["target"].append(inside / ((gives.sum() - 1) * (index.said[term] - 1)) ** 0.5)
                    rows["weight"].append(times / gives.sum())
    found, count = np.array(rows["term"]), len(rows["term"])
    columns = np.r_[bucket(found), BUCKETS + found % SORTS]
    values = np.r_[shared[bucket(found)], np.full(count, 2.0)]
    matrix = sparse.csr_matrix((values, (np.tile(np.arange(count), 2), columns)), (count, BUCKETS + SORTS))
    model = Ridge(alpha=2).fit(matrix, rows["target"], rows["weight"])
    return np.r_[model.coef_[:BUCKETS], 2 * model.coef_[BUCKETS:] + model.intercept_]
