"""Finds what a person means by an id, or by the start of one."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")

MIN_PREFIX = 4  # characters of an id that may stand for the whole


def meant_by(typed: str, by_id: Mapping[str, T]) -> list[T]:
    """The one with exactly this id, or else all whose id begins so."""
    if typed in by_id:
        return [by_id[typed]]
    return [each for id, each in by_id.items() if len(typed) >= MIN_PREFIX and id.startswith(typed)]
