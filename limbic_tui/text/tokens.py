"""Splits text into words, in any script. The hook has a simpler splitter of its own in `core.tokens`."""

import re
import unicodedata

# Scripts whose words are not found by spaces: Thai, kana, Han and Hangul, where endings are joined to the word.
DENSE = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
SPACED_WORD = rf"[^\W_{DENSE}]+"
_DENSE = re.compile(f"[{DENSE}]")
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_RUN = re.compile(rf"[{DENSE}]+|{SPACED_WORD}")
_WORD = re.compile(rf"[{DENSE}]|\d+(?:[.,:]\d+)*\b|{SPACED_WORD}(?:['’][a-z]+)?")
_FORMULA = re.compile(r"\b(?:an?|the|please|(?:we|i)(?:['’]ve| have)? decided (?:to|that|on)|let['’]?s|we['’]ll)\b")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<!s)s|e)$")
_PLURAL = re.compile(r"(?<=[a-z]{2}[a-rt-z])s\b")


def fold(text: str) -> str:
    """The text without case, accents, apostrophes or full-width forms."""
    if text.isascii():
        return text.lower().replace("'", "")
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.lower())))


def is_dense(text: str) -> bool:
    """Whether the text has a character of a script without spaces."""
    return not text.isascii() and bool(_DENSE.search(text))


def runs(text: str) -> list[str]:
    """The folded words of a text. A stretch of a script without spaces counts as one."""
    return _RUN.findall(fold(text))


def without_ending(word: str) -> str:
    """The word without a common English ending."""
    return _ENDING.sub("", word)


def phrasing(text: str) -> tuple[str, ...]:
    """The words by which two sentences are compared in order.

    Unlike `runs`, it keeps numbers whole, and drops articles, plurals and "we decided to".
    """
    return tuple(_WORD.findall(_PLURAL.sub("", _FORMULA.sub(" ", text.lower()))))
