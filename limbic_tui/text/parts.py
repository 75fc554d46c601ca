"""Splits a text into sentences, and each sentence at its commas and conjunctions."""

import re
from typing import NamedTuple

CODE = re.compile(r"`[^`\n]+`")
_BREAK = re.compile(
    r"""
    (?P<sentence>
        (?<=[.!?;])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\betc\.)(?<!\b\d\.)\s+ | (?<=[。！？；])\s* | \s[-–—•*…]\s | \s*\n\s*
    )
    | [,:]\s+ | [，、：]\s* | \s+(?=(?:and|then|but|so)\s) | \s[-=]>\s
    """,
    re.X | re.I,
)


class Part(NamedTuple):
    """`text[start:end]`, and the number of the sentence that it is in."""

    sentence: int
    start: int
    end: int


def parts(text: str) -> list[Part]:
    """In order. Nothing between backticks is split."""
    plain = CODE.sub(lambda code: "`" * len(code[0]), text) if "`" in text else text
    found, sentence, start = [], 0, 0
    for gap in _BREAK.finditer(plain):
        if gap.start() > start:
            found.append(Part(sentence, start, gap.start()))
        start = gap.end()
        sentence += gap["sentence"] is not None
    return [*found, Part(sentence, start, len(text))] if text[start:].strip() else found
