"""Agents ask questions with options to pick from. An option is the agent's words; only the rest is the person's."""

from typing import Any

import msgspec
from msgspec import Struct


class _Option(Struct):
    label: str = ""


class _Question(Struct):
    options: list[_Option] | None = None


class _Questions(Struct):
    questions: list[_Question] = []


def option_labels(tool_input: Any) -> list[str]:
    """Longest first, so that a label is taken out before another one that it contains."""
    try:
        asked = msgspec.convert(tool_input, _Questions).questions
    except msgspec.ValidationError:
        return []
    labels = [option.label for question in asked for option in question.options or () if option.label]
    return sorted(labels, key=len, reverse=True)


def own_words(answer: str, offered: list[str]) -> str:
    """An answer lists the options that were picked, with commas between, and then anything that was typed."""
    rest = f", {answer.strip()}, "
    for label in offered:
        rest = rest.replace(f", {label}, ", ", ")
    return "" if answer.endswith("(Recommended)") else rest[2:-2].strip()
