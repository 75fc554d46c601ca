"""Rules about the agent's words to the person."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive.sentence import NEGATIVE, Sentence
from limbic_tui.propose.derive.vocabulary import EMOJI

_SPEAKING = r"\b(?:say|saying|tell me|repl(?:y|ies)|respon[sd]\w*|answers?|your messages?|summar\w+|phrase|chat)\b"
_HABITS = (
    (r"emojis?", [EMOJI]),
    (r"em[ -]?dash(?:es)?", ["—"]),
    (r"apologi[sz]\w+|say\w* sorry", ["I apologize", "I apologise", "my apologies", "sorry"]),
    (r"ask(?:ing)? (?:me )?(?:for (?:confirmation|permission|approval)|"
     r"(?:whether|if) (?:to|you should) (?:continue|proceed))",
     [r"/\b(shall|should|may) I (go ahead|proceed|continue)|want me to (go ahead|proceed|continue)/i"]),
)  # fmt: skip


def reply(sentence: Sentence) -> Check | None:
    text = sentence.text
    speaking = re.search(_SPEAKING, text)
    if speaking and (limit := re.search(r"(?:under|below|at most|than|to|within|max\w*) (\d+) words", text)):
        return {"kind": "reply", "max_words": int(limit[1])}
    for habit, patterns in _HABITS:
        if re.search(rf"\b(?:{NEGATIVE}|without)\b(?: \w+){{0,3}} (?:{habit})\b", text):
            return {"kind": "reply", "never": patterns} if speaking or not re.search(r"\bin\b", text) else None
    if not speaking:
        return None
    if banned := [term.text for term in sentence.terms("t") if sentence.forbids(term.at, term.end)]:
        return {"kind": "reply", "never": [words.rstrip(".!,") for words in banned]}
    if re.search(r"\b(?:end|start|begin|finish) (?:every|each|all|your)\b.{0,20} with §t", text):
        return {"kind": "reply", "must": sentence.named("t", text)}
    return None
