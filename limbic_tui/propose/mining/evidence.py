"""Of all the prompts on one subject, picks those that give its lesson."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from limbic_tui.propose.mining.ranking import Facts, chance, log_odds
from limbic_tui.text.clauses import length
from limbic_tui.text.remarks import Remark
from limbic_tui.text.similarity import Rarity, dot

MOST_WEIGHED = 200  # the likeliest prompts on a subject; with the next, it bounds the work for one group
MOST_ECHOES = 20  # the likeliest prompts, with which each of the others is compared
STRAY = 0.9  # a prompt that fits this much worse than the second best is about something else, or a plain request
SURE = 0.5  # a prompt that belongs more likely than not is never a stray
FEW, LENIENCE = 4, 0.35  # the first few are held to less, since two quotes alone are a thin case


class Member(NamedTuple):
    said: Remark
    fit: float


def subject(around: Sequence[Remark]) -> float:
    """How often this person teaches when they speak of the subject, in log odds."""
    return log_odds((sum(said.belief for said in around) + 0.1) / (len(around) + 1))


def weigh(around: Sequence[Remark], rarity: Rarity) -> list[tuple[Remark, Facts]]:
    """`echo` is high where a likely lesson of another conversation has the same words."""
    ordered = sorted(around, key=lambda said: (-said.belief, said.event.id))[:MOST_WEIGHED]
    vectors = [rarity.vector(said.terms) for said in ordered]
    likeliest, usual = list(zip(ordered[:MOST_ECHOES], vectors, strict=False)), subject(around)
    weighed = []
    for said, vector in zip(ordered, vectors, strict=True):
        echoes = (dot(vector, v) * other.belief for other, v in likeliest if other.conversation != said.conversation)
        facts = {
            "belief": log_odds(said.belief),
            "echo": math.sqrt(max(echoes, default=0.0)),
            "subject": usual,
            "length": math.log(1 + length(said.event.text)),
            "opening": float("first" in said.event.tags),
        }
        weighed.append((said, facts))
    return weighed


def members(around: Sequence[Remark], rarity: Rarity, weights: Facts) -> list[Member]:
    """The best fitting first, without the strays."""
    ordered = sorted((Member(said, chance(facts, weights)) for said, facts in weigh(around, rarity)), key=_best_first)
    second = next((each for each in ordered if each.said.conversation != ordered[0].said.conversation), ordered[0])
    least = min(STRAY * second.fit, SURE)
    return [each for place, each in enumerate(ordered) if each.fit >= least * (LENIENCE if place < FEW else 1)]


def _best_first(member: Member) -> tuple[float, str]:
    return -member.fit, member.said.event.id
