"""Keeps the phrases of a long history and the seeds of its repeats, so that a dream works only on what is new."""

import io
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from limbic_tui import __version__
from limbic_tui.model.event import Event
from limbic_tui.store.files import write_atomic
from limbic_tui.text.phrases.reading import Flags, Ints, Reading, edges, read, spans

VERSION = f"2 {__version__}"  # another release may read other phrases in the same text


class Cached(NamedTuple):
    """`keys` has one for each prompt, and `seeds` marks the phrases that are worth trying as a seed.

    `searched` is the number of prompts that there were when all phrases were last tried, and `asked` what for.
    """

    keys: Ints
    reading: Reading
    seeds: Flags
    searched: int = 0
    asked: str = ""


def load(path: Path) -> Cached:
    """A cache that is missing, damaged or of another release is an empty one."""
    try:
        with np.load(path) as file:
            if str(file["version"]) == VERSION:
                reading = Reading(*(file[name] for name in Reading._fields))
                return Cached(file["keys"], reading, file["seeds"], int(file["searched"]), str(file["asked"]))
    except Exception:  # a damaged archive raises errors of zipfile and numpy, with no common base
        pass
    return Cached(np.zeros(0, np.int64), read([]), np.zeros(0, bool))


def save(path: Path, cached: Cached) -> None:
    columns, data = cached._asdict() | cached.reading._asdict(), io.BytesIO()
    del columns["reading"]
    np.savez(data, allow_pickle=False, version=VERSION, **columns)
    write_atomic(path, data.getvalue())


def updated(old: Cached, events: Sequence[Event]) -> Cached:
    """For these prompts, in their order. Those that are new, or have another text or label, are read and are seeds."""
    keys = [_key(event) for event in events]
    places = {key: at for at, key in enumerate(old.keys.tolist())}
    fresh = {key: event.text for key, event in zip(keys, events, strict=True) if key not in places}
    places |= {key: at for at, key in enumerate(fresh, len(old.keys))}
    reading, order = old.reading.joined(read(list(fresh.values()))), np.array([places[key] for key in keys], np.int64)
    seeds = np.concatenate((old.seeds, np.ones(len(reading.whole) - len(old.seeds), bool)))
    kept = spans(edges(reading.phrases), order)
    return old._replace(keys=np.array(keys, np.int64), reading=reading.of(order), seeds=seeds[kept])


def _key(event: Event) -> int:
    named = zlib.crc32(f"{event.id} {event.label} {event.lesson}".encode(errors="replace"))
    return named << 31 ^ zlib.crc32(event.text.encode(errors="replace"))
