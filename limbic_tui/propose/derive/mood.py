"""Tells an instruction from a description or a permission. An instruction file is mostly description."""

import re

from limbic_tui.propose.derive.sentence import Sentence

MOST_TERMS = 7  # a sentence that names more commands and paths than this is a piece of reference
_VERBS = (
    "use|run|re-?run|execute|call|invoke|prefer|avoid|stop|quit|refrain|keep|leave|stay|stick|put|place|save|store|"
    "write|add|update|edit|create|make sure|ensure|verify|check|ask|get|install|search|replace|treat|start|begin|"
    "prefix|finish|end|lint|format|test|build|rebuild|type-?check|regenerate|generate|bump|commit|push|pull|fetch|"
    "rebase|work|open|remove|drop|omit|strip|sign|include|follow|record|document|pass|switch|remember|hands off|"
    "always|never|only|no|don't|dont|do not|under no|instead of|rather than|it's §|we (?:use|don't|do not|never|always)"
)
_ORDER = re.compile(
    rf"(?:^|[;:.,!—–(] ?| - |\b(?:and|so|then) )\W*(?:(?:please|just|also|now|first|you) )*(?:{_VERBS})\b"
)
_AFTER_A_CONDITION = re.compile(rf"^\W*(?:after|before|when|whenever|if|once|every time|each time)\b.* (?:{_VERBS})\b")
_DUTY = re.compile(
    r"\b(?:must|mustn't|should|shouldn't|may not|you (?:can't|cannot)|(?:need|have|has) to|forbidden|banned|prohibited|"
    r"off[ -]limits|(?:is|are) read[ -]only|not allowed|(?:go|goes|belongs?) (?:in|into|under)|"
    r"(?:changes?|edits?) .{0,12}requires?|"
    r"(?:project|repo|repository) uses)\b|^§c\d+(?: only|, not| instead)"
)
_LEAVE = re.compile(
    r"^\W*(?:you )?(?:no need|(?:don't|do not) (?:need|have|hesitate)|feel free|it's (?:fine|ok)|may\b(?! not| never))"
)


def instructs(sentence: Sentence) -> bool:
    text = sentence.text
    if len(sentence.values) > MOST_TERMS or _LEAVE.search(text):
        return False
    return bool(_ORDER.search(text) or _AFTER_A_CONDITION.search(text) or _DUTY.search(text))
