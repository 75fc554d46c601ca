"""Cuts from a prompt the stretches that could be a card's sentence. No cut changes what the rest says."""

import re
from collections.abc import Iterator, Sequence

from limbic_tui.propose.mining.shared import Shared
from limbic_tui.text.clauses import lexicon
from limbic_tui.text.opposition import bans, under_ban
from limbic_tui.text.parts import CODE, Part, parts
from limbic_tui.text.terms import LINK

MOST_PARTS = 7  # of a prompt in one stretch
OF_THAT_DAY = 0.5  # the last words of an order may be left off if their purity is lower
_REFERENCE = re.compile(
    rf"(?:^|(?: (?:on|for|in|at|from|of|to))?:? )"
    rf"(?:\[[^\]]*\]\({LINK.pattern}\)|{LINK.pattern}|#\d+\b|(?<=PR )\d+\b|\[Image[^\]]*\])"
)
_CONDITION = re.compile(r"(?i)(?:(?:and|but|also) )?(?:if|when|whenever|once|before|after|unless|only|except)\b")
_LIMIT = re.compile(r"(?i)\b(?:only|unless|except|without|until|not|no|once|before|after)\b")
_NESTED = re.compile(r"(?i)\b(?:if|whether|when|how|what|why|which|that|sure|ensure)\b")  # a verb may be yet to come
_DETAIL = re.compile(r"(?i) (?=(?:to|for|with|on|in|into|about|from|at|using|by|as|which|that)\s|\()")
_NEXT_WORD = re.compile(r"(?i)(?:and )?(\w*)")
_UNFINISHED = re.compile(r"(?i)\w+(?:ing|ed|ly)|related|relevant|similar|according|due|prior")


def stretches(text: str, start: int, end: int, most: int, shared: Shared) -> Iterator[str]:
    """Those that touch `text[start:end]`, each of at `most` so many sentences."""
    for run in _runs(text, start, end, most):
        yield (whole := without_references(run, shared))
        yield from _shortened(whole, shared)


def _runs(text: str, start: int, end: int, most: int) -> Iterator[str]:
    """The runs of parts that can stand without their neighbours."""
    found = parts(text)
    inside = [at for at, part in enumerate(found) if part.start < end and part.end > start]
    for first in range(max(inside[0] - MOST_PARTS + 1, 0), inside[-1] + 1):
        if found[first].sentence + most <= found[inside[0]].sentence or _leans_back(text, found, first):
            continue
        for last in range(max(first, inside[0]), min(first + MOST_PARTS, len(found))):
            run = text[found[first].start : found[last].end]
            if found[last].sentence >= found[first].sentence + most or re.search(" […•*-] ", run):
                break
            if not _leans_on(text, found, last):
                yield run


def _leans_back(text: str, found: Sequence[Part], at: int) -> bool:
    """Whether a ban or a condition before it governs the part, as in "don't commit and push"."""
    if not at or found[at - 1].sentence != found[at].sentence:
        return False
    return bool(_CONDITION.match(text, found[at - 1].start)) or under_ban(text, found, at)


def _leans_on(text: str, found: Sequence[Part], at: int) -> bool:
    """Whether the next part limits or ends this one, as in "push, but only the tag" and "see if a and b agree"."""
    if at + 1 == len(found) or found[at + 1].sentence != found[at].sentence:
        return False
    own, following = (text[part.start : part.end] for part in found[at : at + 2])
    word = _NEXT_WORD.findall(following)[0].lower()
    starts_anew = word in lexicon().verbs or word in ("then", "also", "but", "so", "don")
    is_last = at + 2 == len(found) or found[at + 2].sentence != found[at].sentence
    return bool(_CONDITION.match(following) and is_last) or bool(_NESTED.search(own) and not starts_anew)


def without_references(text: str, shared: Shared) -> str:
    """Without the links and numbers of that day."""

    def kept(reference: re.Match[str]) -> str:
        same = sum(reference[0].split()[-1] in other for other in shared.texts)
        return reference[0] if 2 * same > len(shared.texts) > 1 else ""

    return _REFERENCE.sub(kept, text).strip()


def _shortened(stretch: str, shared: Shared) -> Iterator[str]:
    """Without a detail at its end that the others lack, as "update the README" is "…with the new prices".

    A ban or a limit stays whole, since it would say more with fewer words.
    """
    found = parts(stretch)
    last = stretch[found[-1].start :] if found else ""
    if bans(stretch) or _LIMIT.search(last):
        return
    for detail in _DETAIL.finditer(CODE.sub(lambda code: "`" * len(code[0]), last)):
        before = last[: detail.start()].lower().split()
        has_object = len(before) > 1 and before[-1] not in lexicon().filler and not _UNFINISHED.fullmatch(before[-1])
        if has_object and not _NESTED.search(" ".join(before)) and shared.purity(last[detail.end() :]) < OF_THAT_DAY:
            yield stretch[: found[-1].start + detail.start()]
