"""Turns exchanges into hashed features. Training and labelling share this, and no text can be read back from it."""

import zlib
from collections.abc import Sequence
from itertools import chain

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from limbic_tui.detect.labelling.views import SHAPES, VIEWS, Seen, views
from limbic_tui.text.catalogue import recognise
from limbic_tui.text.clauses import clauses

BITS = 18  # twice the buckets would double the weights' file and gain nothing measurable
_ANY_FAMILY = ("1", "2", "3")  # that a family matches says more than which one does, so it counts three times
_WEIGHTS = np.array([weight for weight, _ in VIEWS.values()], np.float32)
_TAKES = {shape: np.array([shape in shapes for _, shapes in VIEWS.values()]) for shape in SHAPES}
_MIX = np.uint32(0x9E3779B1)  # Fibonacci hashing: the top bits of a product depend on all the bits of a token


class Features(Struct, frozen=True):
    """A sparse matrix in order of row. Each view of each row has about the length of its weight."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    values: NDArray[np.float32]


def features(batch: Sequence[Seen]) -> Features:
    """One pass of numpy for the whole batch, which must not be empty."""
    streams = [stream for seen in batch for stream in views(seen)]
    # No token holds a null, so one encoding and one split serve the whole batch.
    encoded = "\0".join(chain.from_iterable(streams)).encode(errors="replace").split(b"\0")
    part = np.repeat(np.arange(len(streams)), list(map(len, streams)))
    view = part % len(VIEWS)
    ids = np.fromiter(map(zlib.crc32, encoded), np.uint32, len(part)) + (view.astype(np.uint32) << 24)
    keys = np.sort(np.concatenate([_keys(ids, part, view, shape) for shape in SHAPES]))
    keys = keys[np.concatenate(([True], keys[1:] != keys[:-1]))]
    part = keys >> BITS
    lengths = np.sqrt(np.bincount(part, minlength=len(streams)) + 2, dtype=np.float32)
    scale = np.divide(_WEIGHTS, lengths.reshape(-1, len(VIEWS)), dtype=np.float32)
    return Features(part // len(VIEWS), keys & ((1 << BITS) - 1), scale.take(part))


def family_columns(seen: Seen) -> tuple[list[int], float]:
    """The features for the families of `rules/` that a prompt speaks of, and the value of each. Slow to find."""
    families = recognise(clauses(seen.prose))
    names = [*sorted(families), *_ANY_FAMILY] if families else []
    return [zlib.crc32(f"family {name}".encode()) >> (32 - BITS) for name in names], (len(names) + 2) ** -0.5


def _keys(ids: NDArray[np.uint32], part: NDArray[np.int64], view: NDArray[np.int64], shape: int) -> NDArray[np.int64]:
    """The features of one shape, each with the number of its row and view in the bits above it."""
    end = len(ids) - shape
    at = (_TAKES[shape][view[:end]] & (part[:end] == part[shape:])).nonzero()[0]
    mixed = ids[at] * _MIX
    if shape:
        mixed = ((mixed >> 15) ^ mixed ^ ids[at + shape]) * _MIX
    keys: NDArray[np.int64] = part[at] << BITS | mixed >> (32 - BITS)
    return keys
