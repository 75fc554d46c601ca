"""Tells quickly which texts could hold a decision, a preference or a cause, so that the slow patterns see only those.

Each list has the plain words that the pattern of `detect.salience` with its name looks for. A wording that a pattern
gains is captured only once its list has a word of it.
"""

import re

_DECIDED = (
    "decid", "decision", "chose", "settled", "agreed", "opted", "lets ", "let's", "let’s", "we ", "we'", "we’",
    "go with", "going with", "sticking with", "went with", "switch", "moving to", "vamos", "entschieden",
)  # fmt: skip
_ORDERED = ("instead of", "rather than", ", not ")
_PREFERRED = (
    "always", "never", "from now on", "going forward", "as a rule", "future", "prefer", "ahora", "ab jetzt",
    "do not like", "don't like", "don’t like", "dont like", "do not ever", "don't ever", "don’t ever", "dont ever",
)  # fmt: skip
_STATED = ("note", "remember", "fyi", "keep in mind", "for context", "important:")
_IN_PROMPTS = (*_DECIDED, *_ORDERED, *_PREFERRED, *_STATED)
# A plain statement such as "the queue is Redis" has no word to search for, and neither have other scripts.
_OPENINGS = ("the ", "our ", "use ")
_OTHER_SCRIPT = re.compile("[\u0400-\u04ff\u3040-\ud7af]")

_CAUSED = (
    "root cause", "bug was", "problem was", "issue was", "cause was", "turns out", "caused by", "failing because",
    "根因", "原因",
)  # fmt: skip
_CHOSE = ("decision", "decided", " chose", " opted", "went with", "ll use", "ll go with")  # "I'll" or "we will"
_CAPITALISED = ("Root cause", "Root Cause", "Turns out", "Decision", "Decided")  # a reply is too long to lower
_IN_REPLIES = (*_CAUSED, *_CHOSE, *_CAPITALISED)


def may_state(text: str) -> bool:
    """Whether a prompt, or a sentence of one, could hold a decision, a preference or a note."""
    lowered = text.lower()
    if lowered.startswith(_OPENINGS) or any(map(lowered.__contains__, _IN_PROMPTS)):
        return True
    return not lowered.isascii() and bool(_OTHER_SCRIPT.search(lowered))


def lines_to_read(reply: str) -> list[int]:
    """Where the lines of a reply start that could report a cause or a choice, in order."""
    return sorted({reply.rfind("\n", 0, at) + 1 for word in _IN_REPLIES if (at := reply.find(word)) >= 0})
