"""Reads a check out of a plain sentence, with no model. Where it is unsure it gives none: a wrong guard is worse."""

import re

from limbic_tui.checks.language import Check, problems
from limbic_tui.checks.samples import flaw
from limbic_tui.propose.derive import bans, commits, replies, sequences
from limbic_tui.propose.derive.mood import instructs
from limbic_tui.propose.derive.sentence import Sentence
from limbic_tui.propose.derive.terms import read

LONGEST = 300  # characters that are read; a long rule states itself first, and then gives its reasons
_READERS = (commits.message, sequences.sequence, commits.branch, commits.files, bans.ban, replies.reply)
_ASKED = re.compile(
    r"\b(?:unless|until|without|except when|except if|only (?:if|when|after))\b.{0,30}?"
    r"\b(?:ask|told|tells?|say|said|request|permission|approv|confirm|consent|instruct|go-ahead|checking with|my ok)"
)
_ASK_FIRST = re.compile(
    r"\b(?:ask|check with|confirm|get (?:my )?(?:approval|permission))\b.{0,25}\b(?:before|first)\b"
)


def check_from(sentence: str) -> Check | None:
    """The check that a sentence states, in its shortest form, or None."""
    if len(sentence) > LONGEST:
        sentence = sentence[: max(sentence.rfind(end, 0, LONGEST) for end in (". ", "\n")) + 1]
    parsed = read(sentence)
    check = next((found for reader in _READERS if (found := reader(parsed))), None) if instructs(parsed) else None
    if check is None:
        return None
    if check["kind"] not in ("sequence", "reply", "trigger"):
        check |= _consent(parsed, check)
    return usable(check)


def usable(check: Check) -> Check | None:
    """Without empty keys or repeated entries, and only if it is sound."""
    short = {key: list(dict.fromkeys(v)) if isinstance(v, list) else v for key, v in check.items() if v}
    return None if problems(short) or flaw(short) else short


def _consent(sentence: Sentence, check: Check) -> Check:
    if not (_ASKED.search(sentence.text) or _ASK_FIRST.search(sentence.text)):
        return {}
    if check["kind"] != "command":
        return {"ask": True}
    # "commit this" asks for `git commit`. It does not ask for a forced push, so a pattern with options keeps asking.
    names = [entry.replace(" run ", " ").split()[:2][-1] for entry in check["never"] if " -" not in entry]
    words = [word for name in names for word in name.split("|") if word.isalpha()]
    return {"ask": True, "unless_asked": words}
