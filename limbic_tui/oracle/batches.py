"""Cuts items into the batches that one call each can carry, and keeps those that wait."""

import json
import math
from collections import deque
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from limbic_tui.model.request import Request
from limbic_tui.oracle.question import Item


def batches_of(items: Sequence[Item], size: int, max_bytes: float = math.inf) -> list[list[Item]]:
    """As few batches as hold the items, of even length, in the order given."""
    if not items:
        return []
    even = math.ceil(len(items) / math.ceil(len(items) / max(size, 1)))
    batches: list[list[Item]] = [[]]
    weight = 0
    for item in items:
        own = len(json.dumps(dict(item.data), ensure_ascii=False, default=str).encode(errors="replace"))
        if batches[-1] and (len(batches[-1]) == even or weight + own > max_bytes):
            batches.append([])
            weight = 0
        batches[-1].append(item)
        weight += own
    return batches


def planned(items: Sequence[Item], size: int, calls: int, max_bytes: float) -> list[list[Item]]:
    """Every item in a batch. The first `calls` batches hold the items of highest priority.

    Neighbours stay together, as they explain each other, so a priority changes no request when the caps cover all.
    """
    chosen = {item.id for item in sorted(items, key=lambda item: -item.priority)[: size * calls]}
    first = batches_of([item for item in items if item.id in chosen], size, max_bytes)
    rest = batches_of([item for item in items if item.id not in chosen], size, max_bytes)
    return sorted(first, key=_urgency) + sorted(rest, key=_urgency)


def _urgency(batch: Sequence[Item]) -> float:
    return -fmean(item.priority for item in batch)


@dataclass(frozen=True, eq=False)
class Call:
    items: Sequence[Item]
    request: Request
    tries: int = 0
    pause: float = 0.0  # seconds to wait first


class Backlog:
    """The calls that wait. A request is written only when its turn comes, as a cap may leave most of them unsent."""

    def __init__(self, batches: Iterable[Sequence[Item]], write: Callable[[Sequence[Item]], Request]) -> None:
        self.missed: set[str] = set()  # the items that have had a call and got no usable answer from it
        self._waiting: deque[Call | Sequence[Item]] = deque(batches)
        self._write = write

    @property
    def size(self) -> int:
        return sum(len(_items(entry)) for entry in self._waiting)

    def take(self) -> Call | None:
        entry = self._waiting.popleft() if self._waiting else None
        return entry if entry is None or isinstance(entry, Call) else Call(entry, self._write(entry))

    def put_back(self, call: Call) -> None:
        self._waiting.appendleft(call)

    def halve(self, call: Call) -> None:
        """The likelier half goes first."""
        items = sorted(call.items, key=lambda item: -item.priority)
        self._waiting.extendleft([items[len(items) // 2 :], items[: len(items) // 2]])

    def shrink(self, call: Call) -> None:
        """This call was too long for the model, so every other of its size would be too."""
        entries = [call, *self._waiting]
        self._waiting = deque(part for entry in entries for part in batches_of(_items(entry), len(call.items) // 2))

    def retry(self, call: Call, answered: Container[str]) -> None:
        """An item gets one more try, in a batch of half the size, in case the size was the trouble."""
        again = [item for item in call.items if item.id not in answered and item.id not in self.missed]
        self.missed.update(item.id for item in again)
        self._waiting.extend(batches_of(again, (len(call.items) + 1) // 2))


def _items(entry: Call | Sequence[Item]) -> Sequence[Item]:
    return entry.items if isinstance(entry, Call) else entry
