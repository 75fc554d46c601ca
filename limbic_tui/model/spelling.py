"""Finds the names that a mistyped one may have meant."""

from collections.abc import Iterable

ALIKE = 60  # percent of their letters that two names have in the same order


def closest(typed: str, names: Iterable[str], most: int = 1, alike: int = ALIKE) -> list[str]:
    """The names that are spelled most like `typed`, the best first."""
    from rapidfuzz import fuzz, process  # slow to import, and seldom needed

    found = process.extract(typed, list(names), scorer=fuzz.ratio, limit=most, score_cutoff=alike)
    return [name for name, _, _ in found]
