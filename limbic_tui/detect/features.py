"""Turns exchanges into hashed features. Training and labelling share this, and no text can be read back from it."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from limbic_tui.detect.cues import TOKENS_REMEMBERED, cues_in, tokens
from limbic_tui.detect.exchange import Exchange
from limbic_tui.detect.prose import own_words
from limbic_tui.model.transcript import Turn

BITS = 17  # twice the buckets would double the weights' file and gain nothing measurable
# How much of each text is read, in characters. More made labelling slower and no better.
PROMPT_START, PROMPT_END, OPENING, REPLY = 400, 200, 200, 250

ONE, PAIR, SKIP_ONE, SKIP_TWO, FOUR = _SHAPES = (0,), (0, 1), (0, 2), (0, 3), (0, 1, 2, 3)
# Each view of an exchange: its weight against the others, and the places of the tokens that make one feature.
VIEWS: dict[str, tuple[float, tuple[tuple[int, ...], ...]]] = {
    "words": (1.0, (ONE, PAIR)),
    "first words": (0.5, (ONE, PAIR)),
    "cues": (0.7, (ONE,)),
    "cue pairs": (0.7, (PAIR, SKIP_ONE, SKIP_TWO)),
    "answer": (1.0, (ONE, PAIR)),
    "answer's first words": (0.5, (ONE, PAIR)),
    "answer's cues": (0.5, (ONE, PAIR)),
    "answer's end": (0.7, (ONE,)),
    "turn before": (0.5, (ONE,)),
    "facts": (1.0, (ONE,)),
    "letters": (1.0, (FOUR,)),
}
_WEIGHTS = np.array([weight for weight, _ in VIEWS.values()], np.float32)
_TAKES = {shape: np.array([shape in shapes for _, shapes in VIEWS.values()]) for shape in _SHAPES}
_MIX = np.uint32(0x9E3779B1)  # Fibonacci hashing: the top bits of a product depend on all the bits of a token


class Seen(Struct, frozen=True):
    """An exchange, split into tokens once."""

    exchange: Exchange
    prose: str
    pasted: bool
    words: list[str]
    cues: list[str]
    answer: list[str]
    answer_cues: list[str]


class Features(Struct, frozen=True):
    """A sparse matrix in order of row. Each view of each row has about the length of its weight."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    values: NDArray[np.float32]


def see(exchange: Exchange) -> Seen:
    prose, pasted = own_words(exchange.prompt.text)
    if len(prose) > PROMPT_START + PROMPT_END:
        prose = f"{prose[:PROMPT_START]}\n{prose[-PROMPT_END:]}"
    words, answer = tokens(prose), tokens(exchange.after.opening[:OPENING].lstrip())
    return Seen(exchange, prose, pasted, words, cues_in(words), answer, cues_in(answer))


def features(batch: Sequence[Seen]) -> Features:
    """One pass of numpy for the whole batch, which must not be empty."""
    streams = [stream for seen in batch for stream in _streams(seen)]
    letters = [f" {seen.prose.lower()} " for seen in batch]
    ids = np.concatenate(
        [
            np.fromiter(map(token_id, chain.from_iterable(streams)), np.uint32),
            np.frombuffer("".join(letters).encode("utf-32-le", "replace"), np.uint32),
        ]
    )
    parts = np.arange(len(batch) * len(VIEWS)).reshape(len(batch), -1)
    lengths = [*map(len, streams), *map(len, letters)]
    part = np.repeat(np.concatenate([parts[:, :-1].ravel(), parts[:, -1]]), lengths)
    view = part % len(VIEWS)
    ids += view.astype(np.uint32) << 24
    keys = np.sort(np.concatenate([_keys(ids, part, view, shape) for shape in _SHAPES]))
    keys = keys[np.append(True, keys[1:] != keys[:-1])]
    part = keys >> BITS
    scale = np.tile(_WEIGHTS, len(batch)) / np.sqrt(np.bincount(part, minlength=parts.size) + 2, dtype=np.float32)
    return Features(part // len(VIEWS), keys & ((1 << BITS) - 1), scale[part])


@lru_cache(TOKENS_REMEMBERED)
def token_id(token: str) -> int:
    return zlib.crc32(token.encode(errors="replace"))


def _keys(
    ids: NDArray[np.uint32], part: NDArray[np.int64], view: NDArray[np.int64], shape: tuple[int, ...]
) -> NDArray[np.int64]:
    """The features of one shape, each with the number of its row and view in the bits above it."""
    end = len(ids) - shape[-1]
    at = np.flatnonzero(_TAKES[shape][view[:end]] & (part[:end] == part[shape[-1] :]))
    mixed = ids[at] * _MIX
    for offset in shape[1:]:
        mixed = ((mixed >> 15) ^ mixed ^ ids[at + offset]) * _MIX
    return part[at] << BITS | mixed >> (32 - BITS)


def _streams(seen: Seen) -> list[list[str]]:
    """The tokens of every view but the letters, in the order of `VIEWS`."""
    exchange = seen.exchange
    return [
        ["^", *seen.words, "$"],
        ["^", *seen.words[:6]],
        seen.cues,
        ["^", *seen.cues, "$"],
        seen.answer,
        ["^", *seen.answer[:8]],
        ["^", *seen.answer_cues],
        tokens(exchange.after.reply[:REPLY]),
        tokens(exchange.before.reply[-REPLY:]),
        _facts(exchange),
    ]


def _facts(exchange: Exchange) -> list[str]:
    before, after = exchange.before, exchange.after
    sizes = {
        "position": exchange.position,
        "length": len(exchange.prompt.text),
        "edits": int(exchange.edits**0.5),
        "edits before": _edits(before),
        "steps before": len(before.steps),
        "words before": len(before.reply),
        "edits after": _edits(after),
        "steps after": len(after.steps),
    }
    return [
        *(f"{name} {size.bit_length()}" for name, size in sizes.items()),
        f"via {exchange.prompt.via}",
        f"interrupted {exchange.interrupted}",
        f"interrupted after {after.interrupted}",
        f"asked {'?' in before.reply[-200:]}",
    ]


def _edits(turn: Turn) -> int:
    return sum(step.kind == "edit" for step in turn.steps)
