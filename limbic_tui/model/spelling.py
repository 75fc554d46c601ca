"""Finds the names that a mistyped one may have meant."""

from collections.abc import Iterable

# The percent of their letters that two names have in the same order.
ALIKE = 60
VERY_ALIKE = 70  # among many names, where a faint likeness is chance
MISSPELT = 80  # where an unknown name is allowed, so that only a slip may be refused


def closest(typed: str, names: Iterable[str], most: int = 1, alike: int = ALIKE) -> list[str]:
    """The names that are spelled most like `typed`, the best first."""
    from rapidfuzz import fuzz, process  # slow to import, and seldom needed

    found = process.extract(typed, list(names), scorer=fuzz.ratio, limit=most, score_cutoff=alike)
    return [name for name, _, _ in found]
