"""Splits text into words and stems with the standard library alone, for the hook and for what limbic hands it."""

from __future__ import annotations

KEY_LETTERS = 6  # kept of a stem, so that "migrate" and "migration" have one key
SHORTEST_STEM = 3  # letters; a word that would be cut shorter stays whole
FIRST_UNSPACED = "\u3040"  # from this character on, scripts do not put spaces between words
AFTER_HIRAGANA = "\u30a0"  # hiragana comes first among them, and mostly spells endings
_MARKS = '!"#$%&()*+,-./:;<=>?@[\\]^_`{|}~“”‘，。、：；？！（）「」…—–'
_PLAIN = str.maketrans(_MARKS, " " * len(_MARKS), "'’")


def plain(text: str) -> str:
    """The text in lower case, with spaces for punctuation and with no apostrophes. Its lines stay as they are."""
    return text.lower().translate(_PLAIN)


def words_of(text: str) -> list[str]:
    return plain(text).split()


def stem(word: str) -> str:
    """The word without a common English ending."""
    cut = word.removesuffix("ing").removesuffix("ed").removesuffix("s").removesuffix("e")
    return cut if len(cut) >= SHORTEST_STEM else word


def keys(text: str) -> list[str]:
    """What a text is looked up by: short stems, and pairs of characters where a script has no spaces."""
    found = []
    for word in words_of(text):
        if not word.isascii() and max(word) >= FIRST_UNSPACED:
            found += keys("".join([letter if letter < FIRST_UNSPACED else " " for letter in word]))
            pairs = [word[at : at + 2] for at in range(len(word) - 1)]
            found += [pair for pair in pairs if min(pair) >= AFTER_HIRAGANA]
        elif len(word) > 1:
            found.append(stem(word)[:KEY_LETTERS])
    return list(dict.fromkeys(found))
