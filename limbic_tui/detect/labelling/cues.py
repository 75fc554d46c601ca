"""Splits text of any script into tokens, and finds the cues of cues.txt among them.

The labeller's weights were trained on exactly these tokens and cues. They stay apart from `text.tokens` and from
rules/words.yaml until it is trained again, since any change here changes its labels.
"""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

# Chinese and Japanese have no spaces and Korean glues its endings on, so each of their characters is a token.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]+|[^\s\0]|\n")
_CUE = ""  # the key under which a node of the phrase tree names the cue that ends there
TOKENS_REMEMBERED = 1 << 16
STEM = 5  # letters that stand for a word when two prompts are compared
_FILLER = frozenset(
    re.findall(r"\w+", "a an and are at be can for i in is it me my of on or please so that the this to we with you")
)


def tokens(text: str) -> list[str]:
    """Words, marks and line ends, in lower case and without apostrophes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "").replace("。", ".")
    return _TOKEN.findall(text.lower().replace("'", ""))


def stems(words: list[str]) -> set[str]:
    """What a text is about: the starts of its words, and pairs of characters where a script has no spaces."""
    starts = {word[:STEM] for word in words if word.isalnum() and word < _UNSPACED[0] and word not in _FILLER}
    return starts | {first + second for first, second in pairwise(words) if min(first, second) >= _UNSPACED[0]}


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
def groups() -> dict[str, str]:
    """The group of each cue."""
    return {cue: group for group, cue, _ in _entries()}


@cache
def phrases() -> dict[str, list[str]]:
    """The phrases of each cue."""
    return {cue: own for _, cue, own in _entries()}


@cache
def _entries() -> list[tuple[str, str, list[str]]]:
    entries, group = [("other", ".", [".", "\n"])], ""
    for line in Path(__file__).with_name("cues.txt").read_text(encoding="utf-8").replace("\n ", " ").splitlines():
        if line.startswith("["):
            group = line.strip("[]")
        elif line and not line.startswith("#"):
            cue, _, rest = line.partition(": ")
            entries.append((group, cue, re.split(r", | +\| ", rest)))
    return entries


@cache
def _cue_stems() -> frozenset[str]:
    return frozenset(tokens(phrase)[-2] for own in phrases().values() for phrase in own if phrase.endswith("*"))


@lru_cache(TOKENS_REMEMBERED)
def _form(word: str) -> str:
    known = _cue_stems()
    return next((word[:length] for length in range(min(len(word), 16), 2, -1) if word[:length] in known), word)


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
