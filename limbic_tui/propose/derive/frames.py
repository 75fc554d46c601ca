"""What a heading, a list's lead, a table's column or a label does to the sentence that stands under it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from limbic_tui.propose.derive.grammar import whole, within
from limbic_tui.propose.derive.terms import read

Frame = Literal["topic", "ban", "time", "warning", "condition"]
LONGEST_LEAD = 200  # characters
LONGEST_LABEL = 6  # words; a longer lead is a sentence of its own, which may say anything
_THESE = "[any of] (these|the following|this) [things|commands|files|checks]"
_BAN = (
    f"[what|things|things you (must|should)] ([you] never|[you] do not|avoid|not to|must not|"
    f"don'ts|forbidden|prohibited|banned) [to] [do|run|use|edit|modify|touch|commit] [{_THESE}|commands|actions]"
)
_RUN_THESE = re.compile(r"(?i)(?:always |you must )?\brun\b(?: these| the following)?(?: checks| commands)?|checklist")
_WARNING = "(never|not|don'ts|avoid|bad|wrong|incorrect|mistake+|anti-pattern+|forbidden|prohibited|deprecated|instead)"
_CONDITION = "(when|whenever|if|unless|while|during|only|except|exception+|optional|example+|after|until|without)"
_ABOUT_ALL_CODE = (
    "(style|convention+|rule+|standard+|guideline+|quality|principle+|important|practices|logging|type+|<language>)"
)


@lru_cache(maxsize=1024)
def frame_of(lead: str) -> Frame:
    if len(lead) > LONGEST_LEAD:
        return "condition"
    words = _words(lead)
    if whole(_BAN, words) or lead.strip() == "❌":
        return "ban"
    if whole("(before|prior to|after) <rest>|<always> run [<rest>] (before|after) <rest>", words):
        return "time"
    if re.search(r"\w/[`)]*$", lead):  # a folder's own section
        return "condition"
    is_sentence = lead.endswith(":") and len(words.split()) > LONGEST_LABEL and not within("(rules|conventions)", words)
    if is_sentence or within(_CONDITION, words) or whole("(for|on|in|to|inside|as) <rest>", words):
        return "condition"
    return "warning" if within(_WARNING, words) else "topic"


def in_full(sentence: str, under: Sequence[str]) -> str:
    """The sentence with those of its leads that change its meaning, so that it can stand alone."""
    return ": ".join([*(lead.rstrip(":. ") for lead in under if frame_of(lead) != "topic"), sentence])


def framed(sentence: str, under: Sequence[str]) -> str | None:
    """One plain sentence that says what this one does in its place, or None where the place is not understood."""
    frames = [frame_of(lead) for lead in under]
    words = read(sentence).words
    forbids = whole("<never> <rest>", words)
    if "condition" in frames or frames.count("time") > 1:
        return None
    if "time" in frames:
        time = _RUN_THESE.sub(" ", under[frames.index("time")]).strip(" ,:")
        step = f"run {sentence}" if words.startswith("§c") and not within("(pass|passes)", words) else sentence
        return f"{time}, {step}" if {*frames} <= {"time", "topic"} else None
    if forbids or {*frames} <= {"topic"}:
        return sentence
    if frames[-1] != "ban":
        return None
    verb = re.search(r"\b(?:run|use|edit|modify|touch|commit)\b", under[-1].lower())
    return f"never {verb[0] if verb else ''} {sentence}"


def covers_all_code(under: Sequence[str]) -> bool:
    """Under a heading such as "Tests" or "Migrations", a ban on a piece of code is meant for that code alone."""
    topics = [_words(lead) for lead in under if frame_of(lead) == "topic"]
    general = len(topics) < len(under) or not topics or any(within(_ABOUT_ALL_CODE, topic) for topic in topics[-2:])
    return general and not any(within("(test+|testing|commit+)", topic) for topic in topics)


def _words(lead: str) -> str:
    return re.sub(r"^[\d. ]+|(?:[:.] )+$", "", read(lead).words)
