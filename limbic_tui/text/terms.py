"""Turns words into the terms by which two instructions are compared: stems, pairs of stems, and concepts.

A term is a number, from which no text can be read back. Its lowest bits tell its `Sort`.
"""

import re
import zlib
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from limbic_tui.text.clauses import DENSE_WORD, dense_concepts, lexicon
from limbic_tui.text.tokens import is_dense, runs, without_ending

SORT_BITS = 4
STEM = 6  # letters kept of a word, which stands in for a stemmer in every language with endings
LINK = re.compile(r"https?://[^\s)\]]+")
_HIRAGANA = re.compile("[\u3040-\u309f]")
_NAME = re.compile(
    r"`[^`\n]+`|(?<![\w-])--?[A-Za-z][\w-]*|(?<![\w/])[@/$][\w.:/-]*\w|[\w.-]*\w[_./:]\w[\w./:-]*\w|\w+(?:-\w+)+"
    r"|\b[A-Z]?[a-z]+[A-Z]\w*|#?\d+(?:\.\d+)*%?",
    re.A,
)


class Sort(IntEnum):
    """What can be told of a term's worth in a language that the weights have never seen."""

    MANNER = 0  # how something is said; two prompts that share only these are not alike
    PAIR = 1
    TOPIC = 2
    NUMBER = 3
    SHORT_WORD = 4
    WORD = 5
    LONG_WORD = 6
    CHARACTERS = 7  # two neighbours, in a script without spaces
    HALF_ENDING = 8  # one of the two is hiragana, in which Japanese writes its endings and particles
    ENDING = 9


_WITHOUT_SORT, _PAIR = -1 << SORT_BITS, int(Sort.PAIR)


class _Word(NamedTuple):
    """What can be worked out of a word once, whatever follows it."""

    alone: tuple[int, ...]  # its own term and those of its concepts, or all the terms of a run without spaces
    stem: bytes
    opening: int | None  # the checksum so far of a pair that it begins; a run without spaces begins none
    concepts: tuple[str, ...]
    longer: dict[str, list[str]]  # by the next word: the concepts that the two spell together


def term(text: str, sort: Sort) -> int:
    return zlib.crc32(text.encode(errors="replace")) & _WITHOUT_SORT | sort


def sort_of(found: int) -> int:
    return found & ((1 << SORT_BITS) - 1)


def words(text: str) -> list[str]:
    """Folded. A run of a script without spaces is one word. A link leaves its kind, such as `pull` or `issues`."""
    return runs(LINK.sub(_link, text) if "://" in text else text)


def size(said: list[str]) -> float:
    """In words, whatever the script."""
    if "".join(said).isascii():
        return len(said)
    return sum(len(word) / DENSE_WORD if is_dense(word) else 1 for word in said)


def terms(said: list[str]) -> list[int]:
    """Of some `words`, each once, in order."""
    found: list[int] = []
    for word, following in pairwise([*said, ""]):
        alone, _, opening, _, longer = _word(word)
        if opening is None or not following:
            found += alone
            continue
        found += alone[0], zlib.crc32(_word(following).stem, opening) & _WITHOUT_SORT | _PAIR
        found += _concepts_before(word, following) if longer else alone[1:]
    return list(dict.fromkeys(found))


def names(text: str) -> set[str]:
    """The commands, flags, paths, identifiers and numbers in a text, in lower case."""
    return {name.lower().strip("`").lstrip("@") for name in _NAME.findall(LINK.sub(" ", text))}


@cache
def plain() -> list[int]:
    """The terms of fillers, moods, verbs and vague nouns, which name no subject. `push` names one as a topic."""
    known = lexicon()
    moods = {word for word, starts in known.spaced.items() if any(not r and name in known.moods for r, name in starts)}
    return sorted({_spaced(word.rstrip("*")).alone[0] for word in known.filler | known.verbs | known.vague | moods})


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """All numbers and hashes are one word."""
    if word.isdigit() or (len(word) > STEM and not word.isalpha()):
        return "0"
    return without_ending(word)[:STEM]


def _link(link: re.Match[str]) -> str:
    kind = link[0].split("/")[5:6]
    return f" http {kind[0]} " if kind and kind[0].isalpha() else " http "


@lru_cache(maxsize=50_000)
def _word(word: str) -> _Word:
    if is_dense(word):
        return _Word(_dense_terms(word), stem(word).encode(errors="replace"), None, (), {})
    return _spaced(word)


def _spaced(word: str) -> _Word:
    short = stem(word)
    sort = Sort.SHORT_WORD if len(word) <= 2 else Sort.WORD if len(short) < STEM else Sort.LONG_WORD
    concepts: list[str] = []
    longer: dict[str, list[str]] = {}
    for rest, name in (start for key in _spellings(word) for start in lexicon().spaced.get(key, ())):
        if len(rest) == 1:
            longer.setdefault(rest[0], []).append(name)
        elif not rest and name[0] != "-":
            concepts.append(name)
    alone = (term(short, Sort.NUMBER if short == "0" else sort), *map(_concept, concepts))
    encoded = short.encode(errors="replace")
    return _Word(alone, encoded, zlib.crc32(encoded + b" "), tuple(concepts), longer)


@lru_cache(maxsize=20_000)
def _concepts_before(word: str, following: str) -> tuple[int, ...]:
    """The terms of a word's concepts, with those that the next word adds, and without those that it rules out."""
    known = _word(word)
    added = [name for key in _spellings(following) for name in known.longer.get(key, ())]
    return tuple(_concept(name) for name in (*known.concepts, *added) if name[0] != "-" and f"-{name}" not in added)


def _spellings(word: str) -> tuple[str, ...]:
    return (word, *(word[:end] + "*" for end in range(2, len(word) + 1)))


def _dense_terms(run: str) -> tuple[int, ...]:
    twos = (run[at : at + 2] for at in range(max(len(run) - 1, 1)))
    found = [term(two, Sort(Sort.CHARACTERS + len(_HIRAGANA.findall(two)))) for two in twos]
    concepts = [name for _, name in dense_concepts(run)]
    return (*found, *(_concept(name) for name in concepts if name[0] != "-" and f"-{name}" not in concepts))


@cache
def _concept(name: str) -> int:
    return term(f"#{name}", Sort.TOPIC if name in lexicon().topics else Sort.MANNER)
