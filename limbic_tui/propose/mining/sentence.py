"""Chooses a card's sentence: the stretch of one prompt that says most of what the others say too, and least else."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np

from limbic_tui.propose.mining.wording import USABLE, Wording, instruction
from limbic_tui.text.opposition import bans, sides
from limbic_tui.text.parts import Part, parts
from limbic_tui.text.phrases.index import PASSING, Index
from limbic_tui.text.terms import LINK, Sort, names, sort_of, terms, words

SPOKESMEN = 20  # the surest members, whose words are tried
MOST_PARTS = 7  # of a prompt in one sentence
TRIED = 14  # stretches that are worded, which is slow
COMMON = 0.22  # the share of the other members from which a term is wholly the group's
# The powers of: a term's share of the members; how much of what they share a stretch has; how much of the stretch they
# share; and the quality of its wording.
SHARE, COVERAGE, PURITY, QUALITY = 1.5, 0.9, 1.0, 1.3
MOSTLY = 0.55  # of a sentence's weight that must be the group's
HOPELESS = 0.15  # a wording of less quality is a remark that points at something of that day
PLAIN = 0.4  # what is left of the weight of a term that names no subject
CONTRAST = 1.2  # in favour of a sentence that says both what to do and what not to
NAMED = 1.5  # what a name that every other member has adds to a stretch
USUAL = 0.4  # the share of the other members from which a name belongs in the sentence
MOST_ADDED = 4  # sentences that are tried for such a name
PRIVATE_NAME = 0.6  # what is left of a stretch for each name that no other member has
_REFERENCE = re.compile(
    rf"(?: (?:on|for|in|at|from|of|to))?:? (?:\[?{LINK.pattern}(?:\]\(\S+\))?|#\d+\b|(?<=PR )\d+\b|\[Image[^\]]*\])"
)
_CONDITION = re.compile(r"(?i)(?:(?:and|but|also) )?(?:if|when|whenever|once|before|after|unless|only)\b")


class Shared:
    """What the prompts of a group have in common. A prompt's own conversation is no witness for it."""

    def __init__(self, index: Index, phrases: Sequence[int]) -> None:
        self.index = index
        own = index.prompt[phrases]
        self.texts = [index.prompts.events[at].text for at in own.tolist()]
        self.conversations = index.prompts.conversation[own].tolist()
        held: dict[int, set[int | str]] = {}
        for conversation, text in zip(self.conversations, self.texts, strict=True):
            held.setdefault(conversation, set()).update(terms(words(text)), names(text))
        self._witnessed = len(held) > 1
        self._others = max(len(held) - 1, 1)
        self._holders = Counter(each for found in held.values() for each in found)
        single = [t for t in self._holders if isinstance(t, int) and sort_of(t) not in (Sort.MANNER, Sort.PAIR)]
        vector = index.vector_of(single)
        values = vector.values / np.where(index.spread[vector.terms] < 2, PASSING, 1)
        values *= np.where(index.subject[vector.terms], 1, PLAIN)
        self._weight = dict(zip(index.terms[vector.terms].tolist(), values.tolist(), strict=True))

    def share(self, each: int | str) -> float:
        return max(self._holders[each] - self._witnessed, 0) / self._others

    def usual_names(self) -> set[str]:
        named = (each for each in self._holders if isinstance(each, str) and not each.lstrip("#")[:1].isdigit())
        return {name for name in named if self._witnessed and self.share(name) >= USUAL}

    def subjects(self, text: str) -> set[int]:
        found = self.index.vector_of(terms(words(text))).terms
        return set(self.index.terms[found[self.index.subject[found]]].tolist())

    def worth(self, text: str) -> float:
        """Of a stretch as the group's sentence."""
        found = [(self._weight[each], self.share(each)) for each in terms(words(text)) if each in self._weight]
        covered = sum(weight * share**SHARE for weight, share in found)
        pure = sum(weight * min(share / COMMON, 1) for weight, share in found) / (sum(w for w, _ in found) or 1)
        shares = [self.share(name) for name in names(text)] if self._witnessed else []
        named = (1 + NAMED * max(shares, default=0) ** 0.5) * PRIVATE_NAME ** shares.count(0)
        return covered**COVERAGE * pure**PURITY * named if pure >= MOSTLY else 0.0

    def without_references(self, text: str) -> str:
        """Without the links and numbers of that day."""

        def kept(reference: re.Match[str]) -> str:
            same = sum(reference[0].split()[-1] in other for other in self.texts)
            return reference[0] if 2 * same > len(self.texts) > 1 else ""

        return _REFERENCE.sub(kept, text)


def sentences(index: Index, phrases: Sequence[int], most: int = 1) -> list[Wording]:
    """The best first, each of at `most` so many sentences. `phrases` are the members, surest first."""
    shared = Shared(index, phrases[: 2 * SPOKESMEN])
    stretches = {
        shared.without_references(stretch): None
        for phrase, text in zip(phrases[:SPOKESMEN], shared.texts, strict=False)
        for stretch in _stretches(text, int(index.reading.start[phrase]), int(index.reading.end[phrase]), most)
    }
    scored: list[tuple[float, Wording]] = []
    for worth, stretch in sorted(((shared.worth(stretch), stretch) for stretch in stretches), reverse=True):
        if len(scored) >= TRIED and worth <= max(scored)[0]:
            break
        worded = _instructions(stretch) if worth else None
        if worded and worded.quality >= HOPELESS and (kept := shared.worth(worded.text)):
            kept *= CONTRAST if all(sides(worded.text).stance) else 1
            scored.append((kept * worded.quality**QUALITY, worded))
    best = [sentence for _, sentence in sorted(scored, key=lambda pair: (-pair[0], len(pair[1].text), pair[1].text))]
    return [_with_names(best[0], shared), *best[1:]] if best else []


def _with_names(wording: Wording, shared: Shared) -> Wording:
    """A bare order gets a second sentence of the person's, if that has a name which most of the prompts have."""
    lacking = shared.usual_names() - names(wording.text)
    if wording.standing or not lacking or any(name in wording.text.lower() for name in lacking):
        return wording
    said = {each for text in shared.texts[:SPOKESMEN] for each in _whole_sentences(text) if names(each) & lacking}
    for sentence in sorted(said, key=lambda each: (-shared.worth(each), each))[:MOST_ADDED]:
        added = instruction(shared.without_references(sentence))
        if added and added.quality >= USABLE and shared.worth(added.text) and names(added.text) & lacking:
            says_it_too = set(terms(words(added.text))) >= shared.subjects(wording.text)
            return added if says_it_too else Wording(f"{wording.text} {added.text}", wording.quality)
    return wording


def _whole_sentences(text: str) -> list[str]:
    found = (list(own) for _, own in groupby(parts(text), attrgetter("sentence")))
    return [text[own[0].start : own[-1].end] for own in found]


def _instructions(stretch: str) -> Wording | None:
    """Each sentence is worded alone, and the whole is as good as the worst."""
    worded = [instruction(sentence) for sentence in _whole_sentences(stretch)]
    if not (kept := [each for each in worded if each]) or len(kept) < len(worded):
        return None
    return Wording(" ".join(each.text for each in kept), min(each.quality for each in kept))


def _stretches(text: str, start: int, end: int, most: int) -> Iterator[str]:
    """The runs of parts that touch the phrase and can stand without their neighbours."""
    found = parts(text)
    inside = [at for at, part in enumerate(found) if part.start < end and part.end > start]
    for first in range(max(inside[0] - MOST_PARTS + 1, 0), inside[-1] + 1):
        if _leans_back(text, found, first):
            continue
        for last in range(max(first, inside[0]), min(first + MOST_PARTS, len(found))):
            stretch = text[found[first].start : found[last].end]
            if found[last].sentence >= found[first].sentence + most or re.search(" […•*-] ", stretch):
                break
            if not _leans_on(text, found, last):
                yield stretch


def _leans_back(text: str, found: Sequence[Part], at: int) -> bool:
    """Whether a ban or a condition before it governs the part, as in "don't commit and push"."""
    if not at or found[at - 1].sentence != found[at].sentence:
        return False
    before, gap = text[found[at - 1].start : found[at - 1].end], text[found[at - 1].end : found[at].start]
    return bool(_CONDITION.match(before)) or (bans(before) and not gap.strip())


def _leans_on(text: str, found: Sequence[Part], at: int) -> bool:
    """Whether the next part limits this one, as in "commit, but only the tests"."""
    if at + 1 == len(found) or found[at + 1].sentence != found[at].sentence:
        return False
    return bool(re.match(r"(?i)(?:but )?(?:only|unless|except)\b", text[found[at + 1].start : found[at + 1].end]))
