"""Finds the instructions in a Markdown file, each with its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

FEWEST_WORDS = 2
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_NOT_PROSE = re.compile(r"\s*(?:#|\||<|@\S+$|[-=*_]{3,}\s*$|$)")
_LABEL = re.compile(r"^(?:important|note|critical|warning|rule|remember)\W+", re.I)
_SENTENCE = re.compile(r"(?:`[^`]*`|[^`]|`)+?(?:(?<!e\.g)(?<!i\.e)[.!。](?=\s+[A-Z`*]|\s*$)|$)")
# A sentence that goes on from the one before it, as in "Never run npm. Use pnpm instead."
_GOES_ON = re.compile(
    r"(?:use|run|edit|regenerate)\b.*\binstead\b|instead\b|it\b|they\b|this\b|do not edit (?:it|them)", re.I
)


class Statement(NamedTuple):
    line: int
    text: str


def statements(markdown: str) -> list[Statement]:
    """Sentences of paragraphs and list items. Headings, tables, code and front matter instruct nobody."""
    found: list[Statement] = []
    for first, lines in _passages(markdown):
        text, start = "\n".join(lines), len(found)
        for sentence in _SENTENCE.finditer(text):
            words = _LABEL.sub("", " ".join(re.sub(r"(?<![/*])\*\*(?![/*])", "", sentence[0]).split()))
            line = first + text.count("\n", 0, sentence.end() - len(sentence[0].lstrip()))
            if len(found) > start and _GOES_ON.match(words):
                found[-1] = Statement(found[-1].line, f"{found[-1].text} {words}")
            elif len(words.split()) >= FEWEST_WORDS or not words.isascii():
                found.append(Statement(line, words))
    return found


def _passages(markdown: str) -> Iterator[tuple[int, list[str]]]:
    passage: tuple[int, list[str]] | None = None
    fence = ""
    for number, line in enumerate(markdown.split("\n"), 1):
        bare = line.strip().lstrip("> ")
        opens = bare[:3] if bare.startswith(("```", "~~~")) or (number == 1 and bare == "---") else ""
        item = _ITEM.match(bare)
        skipped = bool(fence or opens or _NOT_PROSE.match(bare))
        fence = "" if fence and bare.startswith(fence) else fence or opens
        if passage and (skipped or item):
            yield passage
            passage = None
        if not skipped:
            passage = passage or (number, [])
            passage[1].append(bare[item.end() :] if item else bare)
    if passage:
        yield passage
