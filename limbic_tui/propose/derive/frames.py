"""What a heading, a list's lead, a table's column or a label does to the sentence that stands under it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from limbic_tui.propose.derive.grammar import replaced, whole, within
from limbic_tui.propose.derive.terms import read
from limbic_tui.propose.derive.vocabulary import LANGUAGES

Frame = Literal["topic", "ban", "time", "warning", "condition"]
LONGEST_LEAD = 200  # characters
LONGEST_LABEL = 6  # words; a longer lead is a sentence of its own, which may say anything
_TIME = "[[<rest>] run <these>] (before|prior to|after) <rest>|(pre-commit|commit|pr|pull request) checklist"
_WARNING = "(never|not|don'ts|avoid|bad|wrong|incorrect|mistake+|anti-pattern+|forbidden|prohibited|deprecated|instead)"
_CONDITION = (
    "(when|whenever|if|unless|while|during|only|except|exception+|optional|example+|before|after|until|without|title+)"
)
_PART = "(frontend|backend|client|server|web|mobile|ios|android|windows|linux|macos|ci|production|subagent+|legacy)"
_ALWAYS_SO = (
    "(for [ai|coding] (agent+|assistant+|claude)|when (working|coding|writing code|making changes|contributing)"
    " [(in|on|with) this <project>]) <end>"
)
_GENERAL = (
    "(style|convention+|rule+|standard+|guideline+|quality|principle+|important|practices|logging|type+|gotchas"
    "|constraints|preferences|<language>)"
)


@lru_cache(maxsize=1024)
def frame_of(lead: str) -> Frame:
    if len(lead) > LONGEST_LEAD or re.search(r"\w/[`):]*$", lead):  # the second is a folder's own section
        return "condition"
    words = words_of(lead)
    if whole("<ban> [<verb>] <these>", replaced("<negation>", "never", words)) or lead.strip() == "❌":
        return "ban"
    if whole(_TIME, words):
        return "time"
    is_sentence = lead.endswith(":") and len(words.split()) > LONGEST_LABEL and not within("(rules|conventions)", words)
    return "condition" if is_sentence else frame_of_clause(words)


def frame_of_clause(words: str) -> Frame:
    """For the words that stand before an order, above it or in its own sentence."""
    if within(_CONDITION, words) or whole(f"(for|on|in|to|inside|as) <rest>|[the] {_PART} [<noun>]", words):
        return "condition"
    return "warning" if within(_WARNING, words) else "topic"


def in_full(sentence: str, under: Sequence[str]) -> str:
    """The sentence with those of its leads that change its meaning, so that it can stand alone."""
    leads = ["Never" if lead.strip() == "❌" else lead.rstrip(":. ") for lead in under if frame_of(lead) != "topic"]
    return ": ".join([*leads, sentence])


def code_meant_by(topics: Sequence[str]) -> list[str]:
    """The files that a ban on some code is for. Under a topic such as "Migrations" they are not known: []."""
    for topic in reversed(topics[-2:]):
        if whole(f"(test+|testing) [{_GENERAL}]", topic):
            return ["<tests>"]
        if within("(test+|testing|commit+)", topic):
            return []
        if within(_GENERAL, topic):
            named = [patterns for language, patterns in LANGUAGES.items() if within(language, topic)]
            return named[0] if len(named) == 1 else ["<code>"]
    return [] if topics else ["<code>"]


@lru_cache(maxsize=1024)
def words_of(lead: str) -> str:
    return replaced(_ALWAYS_SO, "rules", re.sub(r"^[\d.; ]+|(?:[:;] )+$", "", read(lead).words))
