"""Chooses the quotes for a card, and finds in each the words that the card's sentence came from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from limbic_tui.core.tokens import stem
from limbic_tui.model.rule import Quote
from limbic_tui.model.text import one_line
from limbic_tui.text.tokens import DENSE, SPACED_WORD, fold

IN_SIGHT = 60  # characters of a quote that the narrowest card has on a line
LEAD_IN = 20  # characters that are kept at most before the words that matter
TELLING = 0.6  # a quote that shows this share of what the best one shows is as good as that one
SHORTEST = 3  # letters of a word that matters on its own, in a script with spaces
_WORD = re.compile(rf"[{DENSE}]|{SPACED_WORD}(?:['’][a-z]+)?")
_CLAUSE_END = re.compile(r"[.!?;:,]\s|[。！？；，、]")
_EVERYWHERE = frozenset({"the", "and", "for", "that", "this", "with", "you"})


class Passage(NamedTuple):
    """A quote from where it begins to matter. `marks` are the stretches of `text` that the sentence has too."""

    quote: Quote
    text: str
    marks: tuple[range, ...]
    shows: int  # words of the sentence on its first line


class _Word(NamedTuple):
    key: str
    start: int
    end: int


def telling(sentence: str, quotes: Sequence[Quote], most: int) -> list[Passage]:
    """Those that best show the sentence's words, newest first. Other wordings and other days go before repeats."""
    every = [passage(sentence, quote) for quote in sorted(quotes, key=lambda quote: quote.day, reverse=True)]
    enough = TELLING * max((each.shows for each in every), default=0)
    chosen: list[Passage] = []

    def merit(one: Passage) -> tuple[float, bool, bool]:
        new_words = all(fold(one.text) != fold(other.text) for other in chosen)
        return min(one.shows, enough), new_words, all(one.quote.day != other.quote.day for other in chosen)

    while every and len(chosen) < most:
        chosen.append(max(every, key=merit))
        every.remove(chosen[-1])
    return sorted(chosen, key=lambda each: each.quote.day, reverse=True)


def passage(sentence: str, quote: Quote) -> Passage:
    """The part of a quote that shows most of the sentence's words."""
    text, wanted = one_line(quote.text), {word.key for word in _words(sentence)}
    shared = _shared(text, wanted)

    def shown_from(start: int) -> int:
        return len({word.key for word in shared if start <= word.start and word.end <= start + IN_SIGHT})

    start = max((0, *(word.start for word in shared)), key=shown_from)
    shows = shown_from(start)
    first = next((word.start for word in shared if word.start >= start), 0)
    if start and first > LEAD_IN:
        text = "…" + text[_opening(text, first) :]
    return Passage(quote, text, tuple(range(word.start, word.end) for word in _shared(text, wanted)), shows)


def _opening(text: str, first: int) -> int:
    """Where the clause of the word at `first` begins, or else a few words before it, which may hold a "not"."""
    clauses = [found.end() for found in _CLAUSE_END.finditer(text, first - LEAD_IN, first)]
    space = text.find(" ", first - LEAD_IN, first)
    return max(clauses, default=space + 1 if space >= 0 else first - LEAD_IN // 2)


def _words(text: str) -> list[_Word]:
    return [_Word(stem(fold(found[0])), *found.span()) for found in _WORD.finditer(text)]


def _shared(text: str, wanted: set[str]) -> list[_Word]:
    """The words that are wanted. A small one counts only beside another."""
    words = _words(text)
    has = [False, *(word.key in wanted for word in words), False]
    return [
        word
        for word, before, own, after in zip(words, has, has[1:], has[2:], strict=False)
        if own and (before or after or (len(word.key) >= SHORTEST and word.key not in _EVERYWHERE))
    ]
