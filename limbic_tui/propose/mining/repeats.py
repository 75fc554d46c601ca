"""Finds what a person keeps typing: each instruction once, in their words, with every prompt that gives it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from limbic_tui.model.event import Event
from limbic_tui.propose.mining.evidence import events_of, opposed
from limbic_tui.propose.mining.habits import MAY_BE_CHORE, Habit, habits_in
from limbic_tui.propose.mining.ranking import Ranker
from limbic_tui.propose.mining.wording import USABLE, asks_whether, instruction
from limbic_tui.text.given import teaches
from limbic_tui.text.opposition import bans
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.reading import Flags

MOST = 30
LIKELY = 0.2  # from this chance on, a card with a usable sentence is not weak
# A long history has many fair cards. So a sound one also needs a share of the best one's chance: less, if it is a ban
# or is mostly typed as a lesson.
ASKED_OF_BEST, INSISTED_OF_BEST = 0.5, 0.3
CHORE = 0.6  # the chance from which any repeat is a shortcut
TAUGHT = 0.34  # the share of its prompts that may be corrections, for it to be a bare request
ALONE = 0.5  # the share of its prompts' words that a bare request has
# What a card loses if it is only ever typed beside a better one. A bare order is then one more step of that routine.
ORDER_BESIDE, STANDING_BESIDE = 0.75, 0.4


class Repeat(NamedTuple):
    """`prompts` give the instruction and `opposed` say the opposite. `seeds` are the phrases that it was grown from."""

    text: str
    prompts: tuple[Event, ...]
    opposed: tuple[Event, ...]
    chance: float
    shortcut: bool
    weak: bool
    seeds: tuple[int, ...]


def repeats_in(index: Index, minimum: int = 2, most: int = MOST, seeds: Flags | None = None) -> list[Repeat]:
    """The likeliest first. `minimum` counts conversations, and `seeds` marks the phrases that may start a group."""
    habits, ranker = habits_in(index, minimum, most, seeds), Ranker(index)
    chances = [_chance(ranker, habit, habits[:at]) for at, habit in enumerate(habits)]
    found = (_repeat(ranker, habit, chance, max(chances)) for habit, chance in zip(habits, chances, strict=True))
    return sorted(found, key=lambda each: (each.weak, -each.chance))


def _repeat(ranker: Ranker, habit: Habit, chance: float, best: float) -> Repeat:
    """`best` is the chance of the history's likeliest repeat."""
    index, events = ranker.index, events_of(ranker.index, habit.group)
    against = tuple(opposed(index, habit.group, habit.text))
    insisted = bans(habit.text) or 2 * sum(event.lesson for event in events) > len(events)
    likely = chance >= max(LIKELY, best * (INSISTED_OF_BEST if insisted else ASKED_OF_BEST))
    disputed = len(against) >= max(2, len(events) / 2)
    return Repeat(
        text=habit.text,
        prompts=tuple(events),
        opposed=against,
        chance=chance,
        shortcut=ranker.shortcut(habit.group) >= (MAY_BE_CHORE if _is_request(index, habit) else CHORE),
        weak=not likely or disputed or _mostly_wondered(index, habit) or not habit.sentence.stands_alone,
        seeds=habit.seeds,
    )


def _mostly_wondered(index: Index, habit: Habit) -> bool:
    """Whether more of its prompts ask if the thing should be done than order it. A mere remark counts for neither."""
    said = [index.text(phrase) for phrase in habit.group.phrases.tolist()]
    questions = sum(map(asks_whether, said))
    return questions > 0 and questions > sum(_is_order(text) for text in said if not asks_whether(text))


def _is_order(said: str) -> bool:
    worded = instruction(said)
    return worded is not None and worded.quality >= USABLE


def _is_request(index: Index, habit: Habit) -> bool:
    """Whether it is asked for by itself, and neither corrects the agent nor rides on another task."""
    events, phrases = events_of(index, habit.group), habit.group.phrases
    filled = np.mean(index.reading.size[phrases] / index.prompt_size[index.prompt[phrases]])
    plain = sum(map(teaches, events)) <= TAUGHT * len(events) and not habit.sentence.wording.standing
    return plain and bool(filled >= ALONE)


def _chance(ranker: Ranker, habit: Habit, better: Sequence[Habit]) -> float:
    """By its group, as it was found and as the sentence left it, and by how much of the sentence is the group's."""
    prompt = ranker.index.prompt
    own = prompt[habit.group.phrases]
    cited = max((float(np.isin(own, prompt[each.group.phrases]).mean()) for each in better), default=0.0)
    beside = STANDING_BESIDE if habit.sentence.wording.standing else ORDER_BESIDE
    return math.sqrt(habit.chance * ranker.repeat(habit.group) * habit.sentence.support.purity) * (1 - beside * cited)
