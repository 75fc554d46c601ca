"""Finds which rules say the same as a line of an instruction file, and which say the opposite."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.checks.language import breakable, normal
from limbic_tui.checks.samples import overlap
from limbic_tui.checks.schema import acts_of
from limbic_tui.core.demands import Demands
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Rule
from limbic_tui.store.rules import MOST_RULES
from limbic_tui.text.catalogue import family_of
from limbic_tui.text.match import Lesson, contradicts, lesson_of, paraphrases
from limbic_tui.text.same import same_instruction
from limbic_tui.text.similarity import Rarity

PROMPT_OPENING = 120  # characters that are also read as one, for an instruction of two sentences
SHARED_WORDS = 2
TELLING_WORDS = 3  # fewer, as in a heading, are in many a prompt by chance
_SENTENCE_END = re.compile(r"[.!?…]\s|[。\n]")
_EVEN = Rarity(())  # with no history behind it, so that the console can ask about one rule in an instant


class Link(NamedTuple):
    rule: str
    line: str
    agrees: bool
    sure: bool = True  # or else the line may only be about the same subject

    @property
    def lends(self) -> bool:
        """Whether the line may take the rule's check, and count its prompts."""
        return self.agrees and self.sure


def links(rules: Sequence[Rule], lines: Sequence[Rule]) -> list[Link]:
    found = []
    for rule in rules:
        lesson = lesson_in(rule.text, family_of(rule))
        for line in lines:
            stated = lesson_in(line.text, "")
            if _swaps(rule, line) or contradicts(lesson, stated):
                found.append(Link(rule.id, line.id, False))
            elif _share_a_ban(rule, line) or (paraphrases(lesson, stated) and not _checks_differ(rule, line)):
                sure = bool(line.check) or _in_its_words(rule.text, line.text) or _in_its_words(line.text, rule.text)
                found.append(Link(rule.id, line.id, True, sure))
    return found


def restates(prompt: Event, line: Rule) -> bool:
    """Whether a prompt gives a line's instruction, and does not just speak of its subject.

    Most lines only describe the project, so a sentence must have the line's own words. A correction needs only some
    of them, if the line has a check and so is known to instruct.
    """
    said = {*_SENTENCE_END.split(prompt.text), prompt.text[:PROMPT_OPENING]}
    if any(_in_its_words(sentence, line.text) for sentence in said):
        return True
    if not (line.check and prompt.corrective):
        return False
    near = [each for each in said if len(Demands(each).keys & Demands(line.text).keys) >= SHARED_WORDS]
    return any(paraphrases(lesson_in(each, ""), lesson_in(line.text, "")) for each in near)


def _in_its_words(passage: str, instruction: str) -> bool:
    demands = Demands(instruction)
    enough = len(demands.keys) >= TELLING_WORDS or same_instruction(passage, instruction) or bool(demands.banned)
    return enough and demands.given_by(Demands(passage))


@lru_cache(maxsize=2 * MOST_RULES)
def lesson_in(text: str, family: str) -> Lesson:
    return lesson_of(text, _EVEN, family)


def bans_of(rule: Rule) -> set[str]:
    return set(normal(rule.check).get("never", ())) if rule.check and breakable(rule.check) else set()


def _share_a_ban(one: Rule, other: Rule) -> bool:
    return bool(bans_of(one) & bans_of(other)) and not _checks_differ(one, other)


def _checks_differ(one: Rule, other: Rule) -> bool:
    """As those of "never commit to main" and "never push to main" do, whose sentences are much alike."""
    if not (one.check and other.check and breakable(one.check) and breakable(other.check)):
        return False
    first, second = normal(one.check), normal(other.check)
    if first["kind"] != second["kind"]:
        kinds = (first["kind"], second["kind"])
        return "sequence" in kinds or "command" not in kinds  # most bans can also be written as one on a command
    if first["kind"] == "path":
        return set(acts_of(first)).isdisjoint(acts_of(second))
    if first["kind"] == "branch":
        return set(first["at"]).isdisjoint(second["at"])
    return first["kind"] == "command" and not overlap(first, second)


def _swaps(one: Rule, other: Rule) -> bool:
    """One forbids the very command that the other asks for."""
    return any(a.check and a.check.get("instead") in bans_of(b) for a, b in ((one, other), (other, one)) if bans_of(a))
