"""Changes one value in a JSON text and leaves every other character as it is, comments included."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

Where = Sequence[str | int]
_SPACE = re.compile(r"[ \t\r\n]*")
_BLANKS = " \t\r\n"
_STRING = r'("(?:[^"\\]++|\\.)*+"?)'
_COMMENTS = re.compile(rf"{_STRING}|//[^\r\n]*|/\*[\s\S]*?(?:\*/|\Z)")
_LAST_COMMAS = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    key: str | int
    start: int  # of its key, in an object
    value: int
    end: int


def without_comments(text: str) -> str:
    """With spaces in the place of each comment, so that every position stays."""
    return _COMMENTS.sub(lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]), text)


def plain(text: str) -> str:
    """As strict JSON: with spaces in the place of comments, and of each comma after a last item."""
    return _LAST_COMMAS.sub(lambda found: found[1] or " ", without_comments(text))


def put(text: str, where: Where, value: object) -> str:
    """Replace a value. A new key, or the index after the last, is added at the end in the file's own layout."""
    bare = plain(text)
    opening, closing, items = _container(bare, where[:-1])
    if item := _named(items, where[-1]):
        return text[: item.value] + _written(bare, value, _gap(bare, item.start)) + text[item.end :]
    outer = _margin(bare, opening)
    gaps = [_gap(bare, item.start) for item in items] or [outer and outer + _unit(bare)]
    gap = next((gap for gap in gaps if "\n" in gap), gaps[-1])
    end = len(text[:closing].rstrip(_BLANKS))  # after the comments, which stay with what they describe
    if "\n" not in gap and _ends_in_comment(text[:end]):
        gap = outer
    key = f"{json.dumps(where[-1])}: " if isinstance(where[-1], str) else ""
    added = gap + key + _written(bare, value, gap)
    if not items:
        return text[:end] + added + outer + text[closing:]
    if _comma_after(text, items[-1]) is not None:
        return f"{text[:end]}{added},{text[end:]}"
    return f"{text[: items[-1].end]},{text[items[-1].end : end]}{added}{text[end:]}"


def remove(text: str, where: Where) -> str:
    """Undoes `put` of a new key or item exactly. Comments outside the item stay."""
    opening, closing, items = _container(plain(text), where[:-1])
    item = _named(items, where[-1])
    if item is None:
        return text
    start, end = len(text[: item.start].rstrip(_BLANKS)), item.end
    comma = _comma_after(text, item)
    if comma is None and len(items) > 1:
        comma = _comma_after(text, items[-2])
    if comma is not None:
        text, closing = text[:comma] + text[comma + 1 :], closing - 1
        start, end = (start - 1, end - 1) if comma < start else (start, end)
    before, after = text[:start], text[end:]
    if len(items) == 1 and not (before[opening + 1 :] + text[end:closing]).strip(_BLANKS):
        return before + text[closing:]
    if _ends_in_comment(before) and not after.lstrip(" \t").startswith(("\r", "\n")):
        before += _margin(text, opening)  # or the rest of the line would join a comment
    return before + after


def is_blank(text: str, where: Where) -> bool:
    """Whether an object or array holds nothing, not even a comment."""
    opening, closing, _ = _container(plain(text), where)
    return not text[opening + 1 : closing].strip(_BLANKS)


def _ends_in_comment(text: str) -> bool:
    return without_comments(text + "x").endswith(" ")


def _comma_after(text: str, item: _Item) -> int | None:
    uncommented = without_comments(text)
    position = _skip(uncommented, item.end)
    return position if uncommented[position] == "," else None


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
    space = text[len(text[:start].rstrip(_BLANKS)) : start]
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
