"""Finds the parts of a chore's sentence that vary between the prompts that asked for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# Each group's name is what the argument is called. A value takes the first that fits.
_VALUE = re.compile(
    r"""(?<![\w./<-])(?:
      (?P<link>https?://[!-~]*[\w/])
    | (?P<ticket>[A-Z][A-Z0-9]+-\d+)
    | (?P<version>v?\d+(?:\.\d+){2}(?:-[\w.]*\w)?|v\d+\.\d+)
    | (?P<number>\d+)
    | (?P<commit>(?=[a-f]*\d)[0-9a-f]{7,40})
    | (?P<path>@?(?:[\w.~-]*/)+[\w.-]*\w/?|@?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,5})
    | (?P<name>[a-z]\w*(?:[-_]\w+)+)
    )(?![\w/>-]|\.\w)""",
    re.VERBOSE | re.ASCII,
)
_WORD = re.compile(r"\w+")
_PLACEHOLDER = re.compile(r"<[a-z]+\d*>")
_KNOWN_BY_SHAPE = ("link", "ticket", "version", "commit")  # any other value must also follow the same word


class Template(NamedTuple):
    text: str
    arguments: tuple[str, ...]


class _Slot(NamedTuple):
    shape: str
    after: str


def template(sentence: str, prompts: Sequence[str]) -> Template:
    """The sentence with a word such as <number> wherever the prompts had different values.

    What most prompts add to the sentence, such as the link after "review this PR", is an argument too.
    """
    fillings = [_fillings(prompt) for prompt in prompts]
    names: dict[str, str] = {}  # by value
    shapes: Counter[str] = Counter()

    def replaced(found: re.Match[str]) -> str:
        value, slot = found[0], _slot(found)
        if value not in names and _varies(value, [each[slot] for each in fillings if slot in each]):
            shapes[slot.shape] += 1
            names[value] = f"<{slot.shape}{shapes[slot.shape] if shapes[slot.shape] > 1 else ''}>"
        return names.get(value, value)

    text = _VALUE.sub(replaced, sentence)
    placeholders = dict.fromkeys(_PLACEHOLDER.findall(text))
    typed = {word for prompt in prompts for word in _PLACEHOLDER.findall(prompt)}  # markup, such as <div>
    added = (f"<{shape}>" for shape in _usually_added(sentence, fillings))
    return Template(text, tuple(dict.fromkeys([*(word for word in placeholders if word not in typed), *added])))


def _usually_added(sentence: str, fillings: list[dict[_Slot, set[str]]]) -> Iterator[str]:
    """The shapes of the values that at least half of the prompts have, each its own, and the sentence has not."""
    own, words = _fillings(sentence), _WORD.findall(sentence.lower())
    for slot, prompts in Counter(slot for each in fillings for slot in each).items():
        values = {value for each in fillings for value in each.get(slot, ())}
        belongs = slot not in own and (slot.shape in _KNOWN_BY_SHAPE or slot.after in words)
        if belongs and 2 * prompts >= len(fillings) and 2 * len(values) > prompts > 1:
            yield slot.shape


def _varies(value: str, seen: list[set[str]]) -> bool:
    """Whether at least half of the prompts that have such a part have something else there."""
    others = sum(value not in values for values in seen)
    return others > 0 and 2 * others >= len(seen)


def _fillings(prompt: str) -> dict[_Slot, set[str]]:
    filled: dict[_Slot, set[str]] = {}
    for found in _VALUE.finditer(prompt):
        filled.setdefault(_slot(found), set()).add(found[0])
    return filled


def _slot(found: re.Match[str]) -> _Slot:
    shape = found.lastgroup or ""
    before = [] if shape in _KNOWN_BY_SHAPE else _WORD.findall(found.string, 0, found.start())
    return _Slot(shape, before[-1].lower() if before else "")
