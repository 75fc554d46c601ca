"""Splits text of any script into tokens, and finds the cues of cues.txt among them."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

# Chinese and Japanese have no spaces and Korean glues its endings on, so each of their characters is a token.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]+|\S|\n")
_CUE = ""  # the key under which a node of the phrase tree names the cue that ends there
TOKENS_REMEMBERED = 1 << 16


def tokens(text: str) -> list[str]:
    """Words, marks and line ends, in lower case and without apostrophes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "").replace("。", ".")
    return _TOKEN.findall(text.lower().replace("'", ""))


def cues_in(words: list[str]) -> list[str]:
    """The cues in order. The end of a sentence is the cue "."."""
    tree = _tree()
    forms = list(map(_form, words))
    forms.append(" ")  # in no phrase, so every walk down the tree stops here
    found = []
    free = 0
    for start, node in enumerate(map(tree.get, forms)):
        if node is None or start < free:
            continue
        cue, end = None, start
        while node is not None:
            end += 1
            if _CUE in node:
                cue, free = node[_CUE], end
            node = node.get(forms[end])
        if cue:
            found.append(cue)
    return found


@cache
def phrases() -> dict[str, list[str]]:
    """The phrases of each cue."""
    text = Path(__file__).with_name("cues.txt").read_text(encoding="utf-8").replace("\n ", " ")
    entries = (line.split(": ", 1) for line in text.splitlines() if line and not line.startswith("#"))
    return {".": [".", "\n"]} | {cue: re.split(r", | +\| ", rest) for cue, rest in entries}


@cache
def _stems() -> frozenset[str]:
    return frozenset(tokens(phrase)[-2] for own in phrases().values() for phrase in own if phrase.endswith("*"))


@lru_cache(TOKENS_REMEMBERED)
def _form(word: str) -> str:
    stems = _stems()
    return next((word[:length] for length in range(min(len(word), 16), 2, -1) if word[:length] in stems), word)


@cache
def _tree() -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for cue, own in phrases().items():
        for phrase in own:
            node = tree
            for word in tokens(phrase.removesuffix("*")):
                node = node.setdefault(_form(word), {})
            node.setdefault(_CUE, cue)
    return tree
