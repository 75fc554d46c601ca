"""Cuts items into the batches that one call each can carry."""

import math
from collections.abc import Sequence
from statistics import fmean

import msgspec

from limbic_tui.oracle.question import Item

MAX_BYTES = 240_000  # about 75,000 tokens: under every current context window, and under the dearer price tier


def batches_of(items: Sequence[Item], size: int) -> list[list[Item]]:
    """As few batches as hold the items, of even length, in the order given."""
    if not items:
        return []
    even = math.ceil(len(items) / math.ceil(len(items) / max(size, 1)))
    batches: list[list[Item]] = [[]]
    weight = 0
    for item in items:
        own = len(msgspec.json.encode(item.data))
        if batches[-1] and (len(batches[-1]) == even or weight + own > MAX_BYTES):
            batches.append([])
            weight = 0
        batches[-1].append(item)
        weight += own
    return batches


def planned(items: Sequence[Item], size: int, calls: int) -> list[list[Item]]:
    """Every item in a batch. The first `calls` batches hold the items of highest priority.

    Neighbours stay together, as they explain each other, so a priority changes no request when the caps cover all.
    """
    chosen = {item.id for item in sorted(items, key=lambda item: -item.priority)[: size * calls]}
    first = batches_of([item for item in items if item.id in chosen], size)
    rest = batches_of([item for item in items if item.id not in chosen], size)
    return sorted(first, key=_urgency) + sorted(rest, key=_urgency)


def _urgency(batch: Sequence[Item]) -> float:
    return -fmean(item.priority for item in batch)
