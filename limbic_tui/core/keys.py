"""Splits text into the keys by which the hook looks up memories."""

from __future__ import annotations

STEM = 6
_SPACES = {ord(mark): " " for mark in '!"#$%&()*+,-./:;<=>?@[\\]^_`{|}~，。、：？！（）「」…'} | {39: None, 8217: None}


def keys(text: str) -> list[str]:
    """Rough stems, and pairs of characters where a script has no spaces. The index is built with the same."""
    found = []
    for word in text.lower().translate(_SPACES).split():
        if not word.isascii() and max(word) >= "\u3040":
            found += keys("".join([c if c < "\u3040" else " " for c in word]))
            pairs = [word[at : at + 2] for at in range(len(word) - 1)]
            found += [pair for pair in pairs if min(pair) >= "\u30a0"]  # not the hiragana of endings
        elif len(word) > 1:
            stem = word.removesuffix("ing").removesuffix("ed").removesuffix("s").removesuffix("e")
            found.append((stem if len(stem) > 2 else word)[:STEM])
    return list(dict.fromkeys(found))
