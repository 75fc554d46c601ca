"""Words the likeliest groups, so that each habit has one sentence and one list of prompts."""

from typing import NamedTuple

import numpy as np

from limbic_tui.propose.mining.evidence import NAMES_SOME, agreeing, counted, giving, joining, recurs
from limbic_tui.propose.mining.ranking import Ranker
from limbic_tui.propose.mining.search import groups
from limbic_tui.propose.mining.sentence import Sentence, sentences
from limbic_tui.propose.mining.wording import USABLE
from limbic_tui.text.opposition import opposes, sides
from limbic_tui.text.phrases.groups import Group
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.reading import Flags

LEAST_CHANCE = 0.06  # a group that is less likely a repeat is not worth even a weak card
SAME_SENTENCES, SAME_TERMS = 0.3, 0.45  # what a group shares with a better one that it is part of
OWN_SUBJECT = 0.45  # the weight from which a subject that a better group lacks sets a group apart
SAME_WORDS, WITHIN = 0.55, 0.9  # the cosine from which two cards say the same, or the share of one that the other has
MAY_BE_CHORE = 0.17  # the chance from which a bare request is a shortcut
CHORE_SENTENCES = 3  # that a shortcut may have; a rule has one
MOST_WORDINGS = 5  # that are tried until most members agree with one


class Footprint(NamedTuple):
    """The sentences that a group takes, and its subjects as a vector of length 1."""

    sentences: set[int]
    subjects: dict[int, float]


class Habit(NamedTuple):
    """`chance` is the group's, before it was worded. `seeds` are the phrases that it was grown from."""

    group: Group
    sentence: Sentence
    chance: float
    seeds: tuple[int, ...]
    footprint: Footprint
    words: dict[int, float]  # of the sentence, as a vector of length 1

    @property
    def text(self) -> str:
        return self.sentence.wording.text


def habits_in(index: Index, minimum: int, most: int, seeds: Flags | None = None) -> list[Habit]:
    """The likeliest group first. `minimum` counts conversations, and `seeds` marks the phrases that may start one."""
    ranker = Ranker(index)
    ranked = [(ranker.repeat(group), seed, group) for seed, group in groups(index, seeds)]
    taken: list[Habit] = []
    for chance, seed, group in sorted(ranked, key=lambda each: (-each[0], each[1])):
        if chance < LEAST_CHANCE or len(taken) == most:
            break
        footprint = _footprint(index, group)
        if not recurs(index, group, minimum) or any(_part_of(footprint, index.text(seed), each) for each in taken):
            continue
        length = CHORE_SENTENCES if ranker.shortcut(group) >= MAY_BE_CHORE else 1
        if sides(index.text(seed)).only_bans:  # else those that ask for the thing could outvote the ban
            group = agreeing(index, group, index.text(seed))
        if worded := _worded(index, counted(index, group), length):
            sentence, cited = worded
            if recurs(index, cited, minimum, sentence.wording.quality >= USABLE):
                _take(index, _habit(index, cited, sentence, chance, (seed,)), taken)
    return taken


def _worded(index: Index, group: Group, length: int) -> tuple[Sentence, Group] | None:
    """The best sentence that most of the members agree with, and the prompts that give it."""
    for sentence in sentences(index, group.phrases.tolist(), length)[:MOST_WORDINGS] if len(group.phrases) else ():
        agree = agreeing(index, group, sentence.wording.text)
        if 2 * len(agree.phrases) >= len(group.phrases):
            return sentence, giving(index, agree, sentence.wording.text)
    return None


def _take(index: Index, habit: Habit, taken: list[Habit]) -> None:
    """Two groups that come to the same sentence are one card, in the words of the larger if they stand alone.

    The few prompts that give a narrower ban are no evidence for the wider one.
    """
    for at, better in enumerate(taken):
        if _bans_less(habit.text, better.text) and 2 * len(habit.group.phrases) < len(better.group.phrases):
            others = ~np.isin(index.sentence[better.group.phrases], list(habit.footprint.sentences))
            taken[at] = better._replace(group=better.group.only(others))
        elif _same_words(habit, better):
            lead, other = sorted((better, habit), key=lambda h: (not h.sentence.stands_alone, -len(h.group.phrases)))
            group = lead.group.joined(joining(index, other.group, lead.group, lead.text, NAMES_SOME))
            taken[at] = _habit(index, group, lead.sentence, better.chance, better.seeds + habit.seeds)
            return
    taken.append(habit)


def _same_words(habit: Habit, better: Habit) -> bool:
    within = sum(value**2 for term, value in habit.words.items() if term in better.words)
    alike = _cosine(habit.words, better.words) >= SAME_WORDS or within >= WITHIN
    return alike and not _take_other_sides(habit.text, better.text)


def _part_of(footprint: Footprint, seed: str, better: Habit) -> bool:
    """Whether it takes the same sentences, or has the same subjects and none of its own."""
    ours, theirs, subjects = footprint.sentences, better.footprint.sentences, better.footprint.subjects
    adds = any(value >= OWN_SUBJECT and term not in subjects for term, value in footprint.subjects.items())
    overlaps = len(ours & theirs) >= SAME_SENTENCES * min(len(ours), len(theirs))
    if not overlaps and (adds or _cosine(footprint.subjects, subjects) < SAME_TERMS):
        return False
    return not (_take_other_sides(seed, better.text) or _bans_less(seed, better.text))


def _bans_less(one: str, other: str) -> bool:
    """As "never force push" bans less than "don't push"."""
    return bool(wider := sides(other).banned) and wider < sides(one).banned and sides(one).only_bans


def _take_other_sides(one: str, other: str) -> bool:
    """As an instruction and its opposite do, or bans on two things. They are two habits, for all their common words."""
    banned = sides(one).banned, sides(other).banned
    return opposes(one, other) or opposes(other, one) or (all(banned) and banned[0].isdisjoint(banned[1]))


def _habit(index: Index, group: Group, sentence: Sentence, chance: float, seeds: tuple[int, ...]) -> Habit:
    vector = index.vector_of_sentence(sentence.wording.text)
    said = dict(zip(vector.terms.tolist(), (vector.values / vector.length).tolist(), strict=True))
    return Habit(group, sentence, chance, seeds, _footprint(index, group), said)


def _footprint(index: Index, group: Group) -> Footprint:
    held = (index.own(group.phrases)[0][:, None] == group.centre.terms).sum(0)
    values = held * index.weight[group.centre.terms] * index.subject[group.centre.terms]
    values /= np.linalg.norm(values) or 1
    subjects = dict(zip(group.centre.terms.tolist(), values.tolist(), strict=True))
    return Footprint(set(index.sentence[group.phrases].tolist()), subjects)


def _cosine(one: dict[int, float], other: dict[int, float]) -> float:
    return sum(value * other.get(term, 0) for term, value in one.items())
