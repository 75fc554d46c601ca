"""Agents ask questions with options to pick from. An option is the agent's words; only the rest is the person's."""

import re
from typing import Any

import msgspec
from msgspec import Struct

_ANSWER = re.compile(r'"="(.*?)"(?=, "|\. You can now| user notes:| selected preview:|\.?$)', re.DOTALL)
_NOTES = re.compile(r' user notes: (.*?)(?=, "[^\n]*"="|\. You can now|$)', re.DOTALL)
# What clients write in place of an answer.
_NO_ANSWER = ("Unanswered", "None of the above", "(no option selected)", "(notes only)")


class _Option(Struct):
    label: str = ""


class _Question(Struct):
    options: list[_Option] | None = None


class _Questions(Struct):
    questions: list[_Question] = []


def option_labels(tool_input: Any) -> list[str]:
    """The options that the agent offered, longest first, since one label may contain another."""
    try:
        asked = msgspec.convert(tool_input, _Questions).questions
    except msgspec.ValidationError:
        return []
    labels = [option.label for question in asked for option in question.options or () if option.label]
    return sorted(labels, key=len, reverse=True)


def own_words(answer: str, offered: list[str]) -> str:
    """What the person typed in an answer, after the options that they picked, which have commas between."""
    rest = f", {answer.strip()}, "
    for label in offered:
        rest = rest.replace(f", {label}, ", ", ")
    return "" if answer.endswith("(Recommended)") or answer in _NO_ANSWER else rest[2:-2].strip()


def typed_answers(offered: list[str], text: str) -> str:
    """What the person typed, in a result of the form `"question"="answer", ...`."""
    typed = [own_words(answer, offered) for answer in _ANSWER.findall(text)]
    notes = [note.strip() for note in _NOTES.findall(text)]
    return "\n".join([words for words in typed if words] + [note for note in notes if note not in typed])
