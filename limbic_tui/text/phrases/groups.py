"""Grows a group around one phrase: the nearest phrases show what is shared, and a small network judges each prompt."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from limbic_tui.text.phrases.index import Index, Vector
from limbic_tui.text.phrases.reading import Flags, Floats, Ints
from limbic_tui.text.phrases.weights import chance, linear

NEAR = 0.22  # the cosine with the seed from which a phrase helps to show what is shared
ALIKE = 0.7  # a nearer phrase has no more say than this
MOST_NEAR, MOST_COMPARED = 60, 30  # of those phrases; with the next, they bound the work for one prompt
MOST_TERMS = 24
OWN_SAY = 0.8  # of its strongest holder's say is taken from each term, since what one prompt has is not shared
WORTH_JUDGING = 0.42  # of cosine, coverage and half the likeness to the seed together; few members have less
VERBATIM = 0.85  # a phrase this like the seed is at least this likely a member, whatever else is known
MEMBER = 0.28  # the chance from which a prompt belongs: four in five of all that pass then do


class Centre(NamedTuple):
    """The terms that a group shares, weightiest first, and the share of its phrases that has each."""

    terms: Ints
    values: Floats
    shares: Floats


class Gathered(NamedTuple):
    """The prompts that may belong, each by its best phrase, with a row of `facts` for the network."""

    phrases: Ints
    facts: Floats
    centre: Centre
    like_seed: Floats


class Group(NamedTuple):
    """The members, surest first. `cosine` is with the centre, and `coverage` the share of it that each prompt has."""

    phrases: Ints
    chances: Floats
    centre: Centre
    cosine: Floats
    coverage: Floats
    echo: Floats  # the cosine with the nearest other member
    like_seed: Floats

    def only(self, kept: Sequence[bool] | Flags) -> "Group":
        at = np.flatnonzero(kept)
        facts = self.cosine[at], self.coverage[at], self.echo[at], self.like_seed[at]
        return Group(self.phrases[at], self.chances[at], self.centre, *facts)

    def joined(self, other: "Group") -> "Group":
        """With the members of another after its own."""
        columns = (name for name in self._fields if name != "centre")
        both = {name: np.concatenate((getattr(self, name), getattr(other, name))) for name in columns}
        return Group(centre=self.centre, **both)


def grow(index: Index, seed: Vector, outside: bool = False) -> Group | None:
    """A seed from `outside` the index, such as a rule's sentence, may find a single prompt."""
    if (gathered := gather(index, seed, outside)) is None:
        return None
    weights = index.weights
    chances = chance(linear(np.maximum(linear(gathered.facts, weights.member_in), 0), weights.member_out))
    chances = np.where(gathered.like_seed >= VERBATIM, np.maximum(chances, VERBATIM), chances)
    kept = np.argsort(-chances, kind="stable")[: int((chances >= MEMBER).sum())]
    cosine, coverage, echo, like_seed = gathered.facts[kept, :4].T
    group = Group(gathered.phrases[kept], chances[kept], gathered.centre, cosine, coverage, echo, like_seed)
    return group if len(kept) else None


def gather(index: Index, seed: Vector, outside: bool = False) -> Gathered | None:
    like_seed, prompts = index.cosines(seed), index.prompts
    near = index.best(like_seed, NEAR)[:MOST_NEAR]
    if len(set(prompts.conversation[index.prompt[near]].tolist())) < (1 if outside else 2):
        return None
    say = 2 * np.minimum(like_seed[near], ALIKE) ** 2
    centre = _centre(index, near, say, seed if outside else None)
    weighed, length = centre.values * index.weight[centre.terms], math.sqrt(centre.values @ centre.values)
    products = index.in_phrases(centre.terms, weighed)
    cosine, coverage = products / index.length / length, products / weighed.sum()
    found = index.best(cosine + coverage + like_seed / 2, WORTH_JUDGING)
    named = subjects_named(index, seed)
    if not len(found := found[named[index.prompt[found]] > 0]):
        return None
    own, theirs, shares = index.prompt[found], index.prompt[near], say / say.sum()
    echoes = _cosines(index, found, near[:MOST_COMPARED]) * (own[:, None] != theirs[:MOST_COMPARED])
    leading = index.in_prompts(centre.terms[:2], np.array([2.0, 1.0])[: len(centre.terms)])[own]
    sizes, key = np.log1p(index.prompt_size), centre.terms[0]
    of_each = (
        cosine[found], index.in_prompts(centre.terms, weighed)[own] / weighed.sum(), echoes.max(1), like_seed[found],
        coverage[found], np.sort(echoes * say[:MOST_COMPARED])[:, -3:].mean(1), leading // 2, leading % 2,
        index.wish[found], np.log1p(index.reading.size[found]), sizes[own], prompts.lesson[own],
        prompts.corrective[own], named[own], prompts.opens[own], np.log1p(np.arange(len(found))).clip(0, 5),
        *(abs(column[own] - shares @ column[theirs]) for column in (prompts.time, prompts.opens, sizes)),
    )  # fmt: skip
    of_all = (
        math.log1p(say.sum()), shares @ cosine[near], centre.values[0] / length, centre.shares[0],
        math.log(min(index.said[key], 200)), min(centre.shares[0] * len(near) / index.said[key], 1),
        math.log1p(len(seed.terms)), shares @ index.wish[near], math.log(length), outside,
    )  # fmt: skip
    facts = np.empty((len(found), len(of_each) + len(of_all)))
    facts[:, : len(of_each)], facts[:, len(of_each) :] = np.array(of_each).T, of_all
    return Gathered(found, facts, centre, like_seed[found])


def subjects_named(index: Index, seed: Vector) -> Floats:
    """For every prompt, the share of the seed's subjects that it names. "Run the tests" is no "run the linter"."""
    subjects = index.subject[seed.terms]
    if not subjects.any():
        return np.ones(len(index.prompt_size))
    return index.in_prompts(seed.terms[subjects], seed.values[subjects] / seed.values[subjects].sum())


def _centre(index: Index, near: Ints, say: Floats, outside: Vector | None) -> Centre:
    conversation = index.prompts.conversation[index.prompt[near]]
    say = say / np.sqrt(np.bincount(conversation)[conversation])  # one conversation keeps to one subject
    terms, counts = index.own(near)
    if outside:
        terms, counts, say = np.append(terms, outside.terms), np.append(counts, len(outside.terms)), np.append(say, 1)
    terms, which = np.unique(terms, return_inverse=True)
    strongest, says = np.zeros(len(terms)), np.repeat(say, counts)
    np.maximum.at(strongest, which, says)
    shares = (np.bincount(which, says) - OWN_SAY * strongest) / (say.sum() - OWN_SAY * say.max())
    values = shares * index.weight[terms]
    best = np.argsort(-values, kind="stable")[:MOST_TERMS]
    return Centre(terms[best], values[best], shares[best])


def _cosines(index: Index, many: Ints, few: Ints) -> Floats:
    """A row for each of `many`, and a column for each of `few`."""
    terms, counts = index.own(few)
    known, row = np.unique(terms, return_inverse=True)
    table = np.zeros((len(known), len(few)), np.float32)
    table[row, np.repeat(np.arange(len(few)), counts)] = index.weight[terms] ** 2
    terms, counts = index.own(many)
    at = np.searchsorted(known, terms).clip(0, len(known) - 1)
    shared = known[at] == terms
    has = np.zeros((len(many), len(known)), np.float32)
    has[np.repeat(np.arange(len(many)), counts)[shared], at[shared]] = 1
    cosines: Floats = has @ table / index.length[many][:, None] / index.length[few]
    return cosines
