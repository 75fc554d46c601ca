"""Finds a request that was made again in other words."""

from difflib import SequenceMatcher

from limbic_tui.detect.labelling.cues import groups, stems, tokens
from limbic_tui.detect.labelling.views import Seen
from limbic_tui.text.similarity import overlap

LONGEST = 300  # characters: long prompts on one subject share their words without being one request
LEAST_SHARED = 3  # stems; two are shared by chance
ALIKE = 0.45  # cosine of the two prompts' stems
SAME_WORDING = 0.75  # of the words, in order: from here on it is a resend, or the same task for another target


def rewording(seen: Seen) -> float:
    """How much a prompt repeats of a request that the agent has had a go at, up to 1. 0 if it is no rewording."""
    text, previous = seen.exchange.prompt.text, seen.exchange.previous
    if not seen.exchange.tried or max(len(text), len(previous)) > LONGEST or "://" in text:
        return 0.0
    words = tokens(previous)
    own, earlier = stems(seen.words), stems(words)
    if (shared := len(own & earlier)) < LEAST_SHARED or (alike := overlap(shared, len(own), len(earlier))) < ALIKE:
        return 0.0
    # rapidfuzz aligns words a little differently, which would change stored labels.
    return alike if SequenceMatcher(None, seen.words, words).ratio() < SAME_WORDING else 0.0


def complains(seen: Seen) -> bool:
    """Whether a prompt says what is wrong, which makes it more than a rephrase."""
    return not {"objection", "failure", "doubt"}.isdisjoint(map(groups().__getitem__, seen.cues))
