"""Moves a proposal up or down by what the person has made of others like it."""

import math
from collections.abc import Sequence

from limbic_tui.model.rule import Rule
from limbic_tui.text.match import Lesson
from limbic_tui.text.similarity import dot

_VERDICTS = {"accepted": 1, "graduated": 1, "rejected": -1}
SAME_SORT = 0.15  # what having the same origin and kind of check adds to the likeness of two sentences
DOUBT = 0.5  # imagined likeness to proposals that got no verdict, so that one decision is a nudge
MOST = 2.0  # log odds by which taste can move a card, which is about sevenfold


def leaning(rule: Rule, lesson: Lesson, decided: Sequence[tuple[Rule, Lesson]]) -> float:
    """The rule's rank for this person."""
    votes = [
        (_VERDICTS[old.status], dot(lesson.wording, taught.wording) + SAME_SORT * (_sort(old) == _sort(rule)))
        for old, taught in decided
        if old.status in _VERDICTS and old.id != rule.replaces
    ]
    shift = sum(verdict * likeness for verdict, likeness in votes) / (DOUBT + sum(likeness for _, likeness in votes))
    raised = rule.rank * math.exp(MOST * shift)
    return raised / (raised + 1 - rule.rank)


def _sort(rule: Rule) -> tuple[str, str, str]:
    return rule.kind, rule.origin.partition(":")[0], str((rule.check or {}).get("kind"))
