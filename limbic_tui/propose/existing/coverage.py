"""Finds which rules say the same as a line of an instruction file, and which say the opposite."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.checks.language import breakable, normal
from limbic_tui.model.rule import Rule
from limbic_tui.store.rules import MOST_RULES
from limbic_tui.text.catalogue import family_of
from limbic_tui.text.match import Lesson, contradicts, lesson_of, paraphrases
from limbic_tui.text.similarity import Rarity

_SENTENCE_END = re.compile(r"[.!?…]\s|[。\n]")
_EVEN = Rarity(())  # with no history behind it, so that the console can ask about one rule in an instant


class Link(NamedTuple):
    rule: str
    line: str
    agrees: bool


def links(rules: Sequence[Rule], lines: Sequence[Rule]) -> list[Link]:
    found = []
    for rule in rules:
        lesson = lesson_in(rule.text, family_of(rule))
        for line in lines:
            stated = lesson_in(line.text, "")
            if _swaps(rule, line) or contradicts(lesson, stated):
                found.append(Link(rule.id, line.id, False))
            elif bans_of(rule) & bans_of(line) or paraphrases(lesson, stated):
                found.append(Link(rule.id, line.id, True))
    return found


def restates(prompt: str, line: Rule) -> bool:
    """Whether a prompt, or one of its sentences, says the same as a line, and does not just speak of its subject."""
    stated = lesson_in(line.text, "")
    return any(
        paraphrases(lesson_in(said, ""), stated) for said in dict.fromkeys([prompt, *_SENTENCE_END.split(prompt)])
    )


@lru_cache(maxsize=2 * MOST_RULES)
def lesson_in(text: str, family: str) -> Lesson:
    return lesson_of(text, _EVEN, family)


def bans_of(rule: Rule) -> set[str]:
    return set(normal(rule.check).get("never", ())) if rule.check and breakable(rule.check) else set()


def _swaps(one: Rule, other: Rule) -> bool:
    """One forbids the very command that the other asks for."""
    return any(a.check and a.check.get("instead") in bans_of(b) for a, b in ((one, other), (other, one)) if bans_of(a))
