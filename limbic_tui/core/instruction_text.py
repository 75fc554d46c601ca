"""Reads what an instruction file says about loading: its imports, its links, and the paths that it is for."""

from __future__ import annotations

import os

TEXT_ENDINGS = ("", ".md", ".mdc", ".txt")  # an imported file of data instructs nobody
_EVERYTHING = ("**", "**/*")


def imports(text: str) -> list[str]:
    """The path of each `@path` that is not written as code."""
    words = _prose(text).split() if "@" in text else []
    paths = [word[1:].partition("#")[0].rstrip(".,;:)") for word in words if word.startswith("@")]
    return [path for path in paths if "\0" not in path and os.path.splitext(path)[1].lower() in TEXT_ENDINGS]


def links(text: str) -> list[str]:
    """The Markdown files that a text names, as a link or a plain word."""
    for mark in "()[]`":
        text = text.replace(mark, " ")
    return [path for word in text.split() if (path := word.rstrip(".,;:")).endswith(".md") and "\0" not in path]


def paths_of(text: str) -> tuple[str, ...]:
    """The patterns under `paths:` in the front matter. There are none if the file is for every path."""
    if not text.startswith("---"):
        return ()
    header, closed, _ = text[3:].partition("\n---")
    first, *following = header.partition("\npaths:")[2].split("\n")
    values = [first.strip().removeprefix("[").removesuffix("]")]
    for line in following:
        if line[:1] not in ("", " ", "\t", "-", "#"):  # the next key
            break
        values.append(line.strip().removeprefix("- ").removeprefix("[").removesuffix("]"))
    patterns = [pattern for value in values for pattern in _listed(f" {value}".partition(" #")[0])]
    return tuple(patterns) if closed and not any(pattern in _EVERYTHING for pattern in patterns) else ()


def _listed(value: str) -> list[str]:
    """Splits at each comma that is not inside braces, as that of `*.{ts,tsx}` is."""
    items: list[str] = []
    for piece in value.split(","):
        if items and items[-1].count("{") > items[-1].count("}"):
            items[-1] += f",{piece}"
        else:
            items.append(piece)
    return [pattern for item in items if (pattern := item.strip(" \t\"'"))]


def _prose(text: str) -> str:
    """The text without its blocks and spans of code."""
    kept, in_block = [], False
    for line in text.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            in_block = not in_block
        elif not in_block and "@" in line:
            kept += line.split("`")[::2]
    return " ".join(kept)
