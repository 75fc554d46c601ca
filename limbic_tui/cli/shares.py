"""Words for a rate: its denominator, whose labels it rests on, and whether it covers the whole history."""

from collections.abc import Mapping

from limbic_tui.model.text import FEWEST_FOR_PERCENT

PARTIAL = "Partial: not all of the history has been counted. Let `limbic replay` finish, and run this again."
_LABELLERS = {"local": "the local model", "oracle": "the --llm model", "person": "you"}


def share(part: int, whole: int) -> str:
    counted = f"{part:,} of {whole:,}"
    return f"{part / whole:.0%} ({counted})" if whole >= FEWEST_FOR_PERCENT else counted if whole else "-"


def labelled_by(labellers: Mapping[str, int]) -> str:
    names = [_LABELLERS[name] + (f" ({times:,})" if len(labellers) > 1 else "") for name, times in labellers.items()]
    return f"labelled by {' and '.join(names)}"
