"""Changes one value in a JSON text and leaves every other character as it is."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

Where = Sequence[str | int]
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    key: str | int
    start: int  # of its key, in an object
    value: int
    end: int


def put(text: str, where: Where, value: object) -> str:
    """Replace a value. A new key, or the index after the last, is added at the end in the file's own layout."""
    opening, closing, items = _container(text, where[:-1])
    if item := _named(items, where[-1]):
        return text[: item.value] + _written(text, value, _gap(text, item.start)) + text[item.end :]
    outer = _margin(text, opening)
    gaps = [_gap(text, item.start) for item in items] or [outer and outer + _unit(text)]
    gap = next((gap for gap in gaps if "\n" in gap), gaps[-1])
    key = f"{json.dumps(where[-1])}: " if isinstance(where[-1], str) else ""
    added = gap + key + _written(text, value, gap)
    if items:
        return f"{text[: items[-1].end]},{added}{text[items[-1].end :]}"
    return text[: opening + 1] + added + outer + text[closing:]


def remove(text: str, where: Where) -> str:
    """Undoes `put` of a new key or item exactly."""
    opening, closing, items = _container(text, where[:-1])
    item = _named(items, where[-1])
    if item is None:
        return text
    if len(items) == 1:
        return text[: opening + 1] + text[closing:]
    if index := items.index(item):
        return text[: items[index - 1].end] + text[item.end :]
    return text[: item.start] + text[items[1].start :]


def _named(items: list[_Item], key: str | int) -> _Item | None:
    return next((item for item in reversed(items) if item.key == key), None)  # of two equal keys the last counts


def _container(text: str, where: Where) -> tuple[int, int, list[_Item]]:
    """Where an object or array opens and closes, and its items."""
    opening = _skip(text, 0)
    for key in where:
        item = _named(_items(text, opening), key)
        if item is None:
            raise KeyError(key)
        opening = item.value
    items = _items(text, opening)
    return opening, _skip(text, items[-1].end if items else opening + 1), items


def _items(text: str, opening: int) -> list[_Item]:
    items: list[_Item] = []
    start = _skip(text, opening + 1)
    while text[start] not in "}]":
        key, value = len(items), start
        if text[opening] == "{":
            key, colon = _DECODER.raw_decode(text, start)
            value = _skip(text, _skip(text, colon) + 1)
        items.append(_Item(key, start, value, _DECODER.raw_decode(text, value)[1]))
        start = _skip(text, items[-1].end)
        start = _skip(text, start + 1) if text[start] == "," else start
    return items


def _skip(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _gap(text: str, start: int) -> str:
    """The line break and indent before an item, or the spaces before one that shares its line."""
    space = text[len(text[:start].rstrip(" \t\r\n")) : start]
    return _margin(text, start) if "\n" in space else space


def _margin(text: str, position: int) -> str:
    """A line break with the indent of this position's line, or "" in a file that is all on one line."""
    if "\n" not in text.strip() and len(text.strip()) > len("{ }"):
        return ""
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return ("\r\n" if "\r\n" in text else "\n") + line[: len(line) - len(line.lstrip(" \t"))]


def _unit(text: str) -> str:
    indented = re.search(r'^[ \t]+(?=")', text, re.MULTILINE)
    return indented[0] if indented else "  "


def _written(text: str, value: object, gap: str) -> str:
    if "\n" not in gap:
        return json.dumps(value)
    return json.dumps(value, indent=_unit(text)).replace("\n", gap)
