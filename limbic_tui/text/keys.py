"""Which of the hook's keys say nothing, and which name a subject, by the words of `rules/words.yaml`."""

from collections.abc import Iterable
from functools import cache

from limbic_tui.core.demands import BANS
from limbic_tui.core.tokens import keys
from limbic_tui.text.clauses import lexicon


@cache
def filler_keys() -> frozenset[str]:
    """With the bans, since what a sentence forbids is compared apart from what it names."""
    return _keys_of((*lexicon().filler, *BANS, "always"))


def subject_keys(found: set[str]) -> set[str]:
    """Without verbs, vague nouns and words of manner, for which another word does as well."""
    return found - _plain_keys()


@cache
def _plain_keys() -> frozenset[str]:
    known = lexicon()
    moods = (word for word, starts in known.spaced.items() if any(not r and name in known.moods for r, name in starts))
    return _keys_of((*known.verbs, *known.vague, *moods)) - _keys_of(known.topics)


def _keys_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(key for word in words for key in keys(word))
