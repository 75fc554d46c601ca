"""Reads a check out of a sentence, with no model. A sentence that is not understood whole gives none."""

import re
from collections.abc import Sequence

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive.frames import covers_all_code, frame_of, framed
from limbic_tui.propose.derive.grammar import whole, within
from limbic_tui.propose.derive.orders import order_in
from limbic_tui.propose.derive.terms import read
from limbic_tui.propose.derive.trials import offered

LONGEST = 400  # characters; no form is longer, even with its reasons
_LABEL = re.compile(r"\W*?([^\W\d][\w ,'’/&-]{1,60}?)\**:\**\s+(?=\S)")


def check_from(sentence: str, under: Sequence[str] = ()) -> Check | None:
    """The check that a sentence states, or None. `under` has its headings and leads, the nearest last."""
    if len(sentence) > LONGEST:
        return None
    sentence = re.sub(r"^\s*(?:[-*+]|\d+[.)])\s+", "", sentence)
    if check := _check(sentence, under):
        return check
    label = _LABEL.match(sentence)
    # "Git: never force push" has a label. In "Never commit: .env" the first words are the order itself.
    if label and (frame_of(label[1]) != "topic" or not whole("<always> (use|run) <rest>", read(label[1]).words)):
        return check_from(sentence[label.end() :], [*under, label[1] + ":"])
    return None


def _check(sentence: str, under: Sequence[str]) -> Check | None:
    plain = framed(sentence, under)
    if plain is None:
        return None
    parsed = read(plain)
    check = order_in(parsed, parsed.words)
    if check is None or (check["kind"] == "content" and not covers_all_code(under)):
        return None
    if check["kind"] == "reply" and under and not within("(say~|replies|responses|answers)", parsed.words):
        return None  # under a heading, "No emojis" may be about code or commits
    return offered(check, plain)
