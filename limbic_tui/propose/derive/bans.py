"""Sentences that rule something out: a command, an edit to a file, or a piece of code."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive.banned_code import content
from limbic_tui.propose.derive.banned_commands import command
from limbic_tui.propose.derive.banned_paths import belongs, path
from limbic_tui.propose.derive.sentence import NEGATIVE, Sentence

# A ban that holds only in a state of the world that no step shows.
_CONDITION = re.compile(
    r"\b(?:while|during|if|unless|until|when (?:the|a|there|it|offline)|"
    r"(?:on|in|against) (?:production(?! code)|prod|staging|ci|windows|fridays?))\b"
)
_HARMLESS = re.compile(
    r"\b(?:ask|told|tell|say|request|need|want|possible|necessary|available|installed|approv|instruct|confirm|"
    r"even if|can\b|have to|must|absolutely)"
)
_ABOUT_A_FILE = re.compile(rf"\W*(?:\w+ )?(?:{NEGATIVE}) (?:\w+ )?(?:hand-)?(?:edit|modify|touch|change)\b[^§;]*§p")


def ban(sentence: Sentence) -> Check | None:
    condition = _CONDITION.search(sentence.text)
    if condition and not _HARMLESS.search(sentence.text, max(condition.start() - len("even "), 0)):
        # A condition in a later clause belongs to the alternative or to the reason.
        first = sentence.clause(0)
        if condition.start() < len(first) or not re.search(rf"\b(?:{NEGATIVE})\b.*§", first):
            return None
    if _ABOUT_A_FILE.match(sentence.text):
        return path(sentence)
    return content(sentence) or command(sentence) or path(sentence) or belongs(sentence)
