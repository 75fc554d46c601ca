"""Finds what a person keeps typing: each instruction once, in their words, with every prompt that gives it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.propose.mining.ranking import Ranker
from limbic_tui.propose.mining.search import groups
from limbic_tui.propose.mining.sentence import sentences
from limbic_tui.propose.mining.wording import USABLE, Wording
from limbic_tui.text.clauses import clauses
from limbic_tui.text.given import takes_side
from limbic_tui.text.opposition import bans, opposes
from limbic_tui.text.phrases.groups import Group, subjects_named
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.reading import Flags
from limbic_tui.text.remarks import lasting
from limbic_tui.text.terms import terms, words

MOST = 30
LEAST_CHANCE = 0.06  # a group that is less likely a repeat is not worth even a weak card
LIKELY = 0.2  # from this chance on, a card with a usable sentence is not weak
BESIDE = 0.15  # the most that a bare order is worth if it is mostly typed beside a better one
SESSIONS = 3  # that a repeat needs, unless its prompts correct the agent or state a wish
NAME_LENGTH = 3  # words; a request that is never longer is as quick to type as the name of a command
SUPPORT, COVERS = 0.3, 0.45  # what a member must have of the sentence's subjects, or else of all that the group shares
STRAY = 0.5  # a member with less than this of the usual member's coverage, and of the subjects, is about something else
SURE = 0.6  # the chance of a member that may widen a card's scope
SAME_SENTENCES, SAME_PROMPTS, SAME_TERMS = 0.3, 0.5, 0.45  # what a group shares with a better one that it is part of
SAME_WORDS, WITHIN = 0.55, 0.9  # the cosine from which two cards say the same, or the share of one that the other has
CHORE, CHORE_IF_ASKED = 0.6, 0.17  # the chance from which a repeat is a shortcut; less, if it is a bare request
CHORE_SENTENCES = 3  # that a shortcut may have; a rule has one
TAUGHT = 0.34  # the share of its prompts that may be corrections, for it to be a bare request
MOST_WORDINGS = 5  # that are tried until most members agree with one
MOST_OPPOSED = 50  # prompts that are tried as saying the opposite


class Repeat(NamedTuple):
    """`prompts` give the instruction and `opposed` say the opposite. `seeds` are the phrases that it was grown from."""

    text: str
    prompts: tuple[Event, ...]
    opposed: tuple[Event, ...]
    chance: float
    shortcut: bool
    weak: bool
    seeds: tuple[int, ...]


class _Habit(NamedTuple):
    """A group with the sentences and prompts that it takes, its subjects and the terms of its wording."""

    group: Group
    wording: Wording
    chance: float
    seeds: tuple[int, ...]
    sentences: set[int]
    prompts: set[int]
    terms: dict[int, float]
    words: dict[int, float]


def repeats_in(index: Index, minimum: int = 2, most: int = MOST, seeds: Flags | None = None) -> list[Repeat]:
    """The likeliest first. `minimum` counts conversations, and `seeds` marks the phrases that may start a group."""
    ranker = Ranker(index)
    ranked = [(ranker.repeat(group), seed, group) for seed, group in groups(index, seeds)]
    taken: list[_Habit] = []
    for chance, seed, group in sorted(ranked, key=lambda each: (-each[0], each[1])):
        if chance < LEAST_CHANCE or len(taken) == most:
            break
        habit = _habit(index, group, Wording(index.text(seed), 0.0), chance, (seed,))
        if not _recurs(index, group, minimum) or any(_part_of(habit, better) for better in taken):
            continue
        length = CHORE_SENTENCES if ranker.shortcut(group) >= CHORE_IF_ASKED else 1
        worded = _worded(index, _in_scope(index, _lasting(index, group)), length)
        if worded and _recurs(index, worded[1], minimum, worded[0].quality >= USABLE):
            _take(index, _habit(index, worded[1], worded[0], chance, (seed,)), taken)
    return sorted((_repeat(index, habit, ranker) for habit in taken), key=lambda each: (each.weak, -each.chance))


def _take(index: Index, habit: _Habit, taken: list[_Habit]) -> None:
    """Two groups that come to the same sentence are one card, in the words of the larger."""
    for at, better in enumerate(taken):
        if _same_words(habit, better):
            wording = max((better, habit), key=lambda each: len(each.prompts)).wording
            group = better.group.joined(
                habit.group.only(~np.isin(index.prompt[habit.group.phrases], [*better.prompts]))
            )
            taken[at] = _habit(index, group, wording, better.chance, better.seeds + habit.seeds)
            return
    beside = any(len(habit.prompts & better.prompts) >= SAME_PROMPTS * len(habit.prompts) for better in taken)
    if beside and not habit.wording.standing:  # one more step of a routine that has its card
        habit = habit._replace(chance=min(habit.chance, BESIDE))
    taken.append(habit)


def _same_words(habit: _Habit, better: _Habit) -> bool:
    shared = habit.words.keys() & better.words.keys()
    cosine = sum(habit.words[term] * better.words[term] for term in shared)
    alike = cosine >= SAME_WORDS or sum(habit.words[term] ** 2 for term in shared) >= WITHIN
    one, other = habit.wording.text, better.wording.text
    return alike and not (opposes(one, other) or opposes(other, one))


def _repeat(index: Index, habit: _Habit, ranker: Ranker) -> Repeat:
    events, wording = _events(index, habit.group), habit.wording
    asked = sum(map(_teaches, events)) <= TAUGHT * len(events) and not wording.standing
    return Repeat(
        text=wording.text,
        prompts=tuple(events),
        opposed=tuple(_opposed(index, habit.group, wording.text)),
        chance=habit.chance,
        shortcut=ranker.shortcut(habit.group) >= (CHORE_IF_ASKED if asked else CHORE),
        weak=habit.chance < LIKELY or wording.quality < USABLE,
        seeds=habit.seeds,
    )


def _teaches(event: Event) -> bool:
    return event.lesson or event.label in MAY_TEACH


def _events(index: Index, group: Group) -> list[Event]:
    return [index.prompts.events[at] for at in index.prompt[group.phrases].tolist()]


def _recurs(index: Index, group: Group, minimum: int, usable: bool = True) -> bool:
    conversations = index.prompts.conversation[index.prompt[group.phrases]].tolist()
    events = zip(conversations, _events(index, group), strict=True)
    taught = {conversation for conversation, event in events if _teaches(event)}
    worth_saving = taught or (index.prompt_size[index.prompt[group.phrases]] > NAME_LENGTH).any()
    often = bool(worth_saving) and len(set(conversations)) >= max(minimum, SESSIONS)
    return often or (usable and len(taught) >= minimum)


def _lasting(index: Index, group: Group) -> Group:
    """Without the members that were meant for that once."""

    def lasts(phrase: int, event: Event) -> bool:
        if event.tags and "temporary" not in event.tags:
            return True
        kept = lasting(said := clauses(event.text))
        typed = index.text(phrase)
        return len(kept) == len(said) or any(typed in each.text or each.text in typed for each in kept)

    return group.only([lasts(*pair) for pair in zip(group.phrases.tolist(), _events(index, group), strict=True)])


def _in_scope(index: Index, group: Group) -> Group:
    """A doubtful prompt from another project does not make a project's habit global."""
    events = _events(index, group)
    sure = [event.project for event, chance in zip(events, group.chances, strict=True) if chance >= SURE]
    if len(sure) < 2 or len(set(sure)) > 1:
        return group
    return group.only([event.project == sure[0] for event in events])


def _worded(index: Index, group: Group, length: int) -> tuple[Wording, Group] | None:
    """The best sentence that most of the members agree with, and those members."""
    events = _events(index, group)
    for sentence in sentences(index, group.phrases.tolist(), length)[:MOST_WORDINGS] if events else ():
        agree = [takes_side(event, sentence.text) for event in events]
        if 2 * sum(agree) >= len(agree):
            named = subjects_named(index, index.vector_of(terms(words(sentence.text))))[index.prompt[group.phrases]]
            stray = (group.coverage < STRAY * np.median(group.coverage)) & (named < STRAY)
            return sentence, group.only(((named >= SUPPORT) | (group.coverage >= COVERS)) & ~stray & agree)
    return None


def _opposed(index: Index, group: Group, sentence: str) -> Iterator[Event]:
    """Among the prompts of the same projects that have a leading term of the group."""
    events = _events(index, group)
    cited, projects = {event.id for event in events}, {event.project for event in events}
    centre, banning = group.centre, bans(sentence)
    near = index.best(index.in_phrases(centre.terms, centre.values) / index.length, 1e-6)
    for phrase in near[: len(cited) + MOST_OPPOSED].tolist():
        event = index.prompts.events[index.prompt[phrase]]
        other = event.id not in cited and event.project in projects
        if other and (banning or bans(event.text)) and opposes(event.text, sentence):
            yield event


def _habit(index: Index, group: Group, wording: Wording, chance: float, seeds: tuple[int, ...]) -> _Habit:
    held = (index.own(group.phrases)[0][:, None] == group.centre.terms).sum(0)
    values = held * index.weight[group.centre.terms] * index.subject[group.centre.terms]
    values /= np.linalg.norm(values) or 1
    centre = dict(zip(group.centre.terms.tolist(), values.tolist(), strict=True))
    sentences, prompts = (set(column[group.phrases].tolist()) for column in (index.sentence, index.prompt))
    said = terms(words(wording.text)) if wording.quality else []
    vector = index.vector_of(said)
    worded = dict(zip(vector.terms.tolist(), (vector.values / vector.length).tolist(), strict=True))
    return _Habit(group, wording, chance, seeds, sentences, prompts, centre, worded)


def _part_of(habit: _Habit, better: _Habit) -> bool:
    """An instruction and its opposite are two habits, for all their words in common."""
    if len(habit.sentences & better.sentences) >= SAME_SENTENCES * min(len(habit.sentences), len(better.sentences)):
        return True
    alike = sum(value * better.terms.get(term, 0) for term, value in habit.terms.items()) >= SAME_TERMS
    return alike and not opposes(habit.wording.text, better.wording.text)
