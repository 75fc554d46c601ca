"""Gathers the prompts that teach one thing: by a family's cues, and around each sentence that gives an instruction."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from limbic_tui.propose.mining.evidence import Member, members
from limbic_tui.propose.mining.ranking import Facts
from limbic_tui.propose.mining.wording import USABLE, Wording, instruction
from limbic_tui.text.clauses import clauses, plain_terms
from limbic_tui.text.remarks import Remark, lasting
from limbic_tui.text.similarity import Rarity, Vector
from limbic_tui.text.stance import Stance, opposite, stance

SEED = 0.1  # a prompt must be this likely a lesson for its sentence to start a group
NEAR = 0.2  # how much of that sentence a prompt of usual belief must share to join it
USUAL = 0.25  # belief; a likelier prompt joins with less in common, and a less likely one needs more
PULL = 0.2  # the power of its belief by which a prompt is drawn to a sentence
MOSTLY = 0.4  # of the weight of a sentence
MOST_SEEDS = 3000  # with the next, bounds the work on a history of any length; only the best few dozen become cards
MOST_HOLDERS = 300  # the likeliest prompts that are tried for one term


class Gathered(NamedTuple):
    """`members` fit best first. `around` is every prompt on the subject, lesson or not."""

    family: str
    members: list[Member]
    around: list[Remark]
    wording: Wording | None = None


class _Holders(NamedTuple):
    """The prompts that have a term. A long history has millions of these pairs, so they are not tuples."""

    places: "array[int]"
    weights: "array[float]"


def gather(remarks: Sequence[Remark], rarity: Rarity, weights: Facts) -> Iterator[Gathered]:
    """A group around a sentence is left to the catalogue where most of it has one family's cue."""
    for family, around in by_family(remarks).items():
        yield Gathered(family, members(around, rarity, weights), around)
    for star in _stars(sorted(remarks, key=lambda said: (-said.belief, said.event.id)), rarity, weights):
        votes = Counter(family for member in star.members for family in member.said.families)
        if 2 * max(votes.values(), default=0) <= len(star.members):
            yield star


def by_family(remarks: Sequence[Remark]) -> dict[str, list[Remark]]:
    found = defaultdict(list)
    for said in remarks:
        for family in sorted(said.families):
            found[family].append(said)
    return found


def _stars(ordered: Sequence[Remark], rarity: Rarity, weights: Facts) -> Iterator[Gathered]:
    """The clearest sentence takes the prompts that share its words, then the next takes from those that are left."""
    holders: dict[str, _Holders] = defaultdict(lambda: _Holders(array("i"), array("d")))
    for at, said in enumerate(ordered):
        for term, weight in rarity.vector(said.terms).items():
            if len((own := holders[term]).places) < MOST_HOLDERS:
                own.places.append(at)
                own.weights.append(weight)
    taken: set[int] = set()
    for at, terms, wording in _seeds(ordered):
        if at in taken:
            continue
        wanted, side = rarity.vector(terms), stance(wording.text)
        near = {at} | {
            other
            for other, likeness in _likeness(wanted, holders).items()
            if other not in taken
            and likeness * (ordered[other].belief / USUAL) ** PULL >= NEAR
            and not _opposes(ordered[other], side)
        }
        anchor = _anchor(wanted, members([ordered[other] for other in near], rarity, weights))
        near = {other for other in near if anchor in ordered[other].terms and _shares(wanted, ordered[other])}
        kept = members([ordered[other] for other in near], rarity, weights)
        if any(each.said is ordered[at] for each in kept) and len({each.said.conversation for each in kept}) > 1:
            taken |= near
            yield Gathered("", kept, [ordered[other] for other in holders[anchor].places], wording)


def _shares(wanted: Vector, said: Remark) -> bool:
    """Whether one clause has two of the sentence's words. One word is chance, unless the sentence is mostly that."""
    words = {term: weight**2 for term, weight in wanted.items() if term[0] != "#"}

    def enough(terms: Sequence[str]) -> bool:
        common = words.keys() & terms
        return len(common - plain_terms()) > 1 or sum(words[term] for term in common) >= MOSTLY * sum(words.values())

    return enough(said.terms) and any(enough(part.terms) for part in clauses(said.event.text))


def _opposes(said: Remark, side: Stance) -> bool:
    """Opposite lessons share their words."""
    names_both = not (side.shunned.isdisjoint(said.terms) or side.wanted.isdisjoint(said.terms))
    return names_both and opposite(side, stance(said.event.text))


def _anchor(wanted: Vector, near: Sequence[Member]) -> str:
    """The term of a sentence that its group is about: rare, and shared by many. A verb alone is no subject."""
    subjects = [term for term in wanted if term not in plain_terms()] or list(wanted)
    return max(subjects, key=lambda term: math.log(sum(term in m.said.terms for m in near) or 1) * wanted[term] ** 2)


def _seeds(ordered: Sequence[Remark]) -> list[tuple[int, tuple[str, ...], Wording]]:
    seeds = [
        (at, clause.terms, wording)
        for at, said in enumerate(ordered[:MOST_SEEDS])
        if said.belief >= SEED and not said.families
        for clause in lasting(clauses(said.event.text))
        if (wording := instruction(clause)) and wording.quality >= USABLE
    ]
    return sorted(seeds, key=lambda seed: -ordered[seed[0]].belief * seed[2].quality ** 2)


def _likeness(wanted: Vector, holders: dict[str, _Holders]) -> dict[int, float]:
    """Between the cosine and the share of the sentence that a prompt has, so that a long prompt can hold it too."""
    cosine: dict[int, float] = defaultdict(float)
    share: dict[int, float] = defaultdict(float)
    for term, weight in wanted.items():
        for at, theirs in zip(*holders[term], strict=True):
            cosine[at] += weight * theirs
            share[at] += weight * weight
    return {at: math.sqrt(cosine[at] * math.sqrt(share[at])) for at in cosine}
