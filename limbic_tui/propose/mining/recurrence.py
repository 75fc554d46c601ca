"""Looks back over a history: which prompts were retyping, and which an earlier proposal would have covered."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

import numpy as np

from limbic_tui.model.clock import moment, stamp
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import GLOBAL, Quote, Rule
from limbic_tui.propose.mining.repeats import Repeat, repeats_in
from limbic_tui.text.given import prompts_giving
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import Prompts

WINDOW = timedelta(days=60)
SURE = 0.45  # the chance from which a repeat is counted although few of its prompts are lessons
GROWTH = 1.25  # the online run proposes anew each time the history has grown by this much, which keeps it linear


class Foreseen(NamedTuple):
    """A prompt, and the proposal from earlier prompts whose instruction it gives."""

    prompt: Event
    rule: Rule


def is_sure(repeat: Repeat) -> bool:
    """Whether it may go into a total. The person judges each card, but nobody judges what a total is made of."""
    taught = 2 * sum(event.lesson for event in repeat.prompts) > len(repeat.prompts)
    return not repeat.weak and (repeat.chance >= SURE or taught)


def conversations_of(prompts: Prompts) -> dict[str, int]:
    """By the id of each prompt."""
    return dict(zip((event.id for event in prompts.events), prompts.conversation.tolist(), strict=True))


def typed_again(giving: Sequence[Event], conversations: dict[str, int]) -> Iterator[Event]:
    """Of the prompts that give one instruction, those that another conversation gave within the window before."""
    last: Event | None = None
    elsewhere: Event | None = None  # the latest prompt of another conversation than that of `last`
    for event in sorted((event for event in giving if event.ts), key=lambda event: (event.ts, event.id)):
        if last and conversations[last.id] != conversations[event.id]:
            elsewhere = last
        if elsewhere and elsewhere.ts >= stamp(moment(event.ts) - WINDOW):
            yield event
        last = event


def since_accepted(rule: Rule, giving: Sequence[Event]) -> list[Event]:
    """Of the prompts that give a rule in force, its misses."""
    return [event for event in giving if event.ts >= (rule.decided or rule.created)]


def online_cuts(prompts: int) -> list[int]:
    """The lengths of a history at which proposals are made anew."""
    cuts, size = [], 1
    while size < prompts:
        cuts.append(size)
        size = max(size + 1, int(size * GROWTH))
    return cuts


def foreseen(index: Index, cuts: Sequence[int], minimum: int, progress: Progress) -> Iterator[Foreseen]:
    """Each prompt that gives the instruction of a proposal from the prompts up to the last cut before it.

    A rule reaches new sessions only, so it must be deducible without the conversation that it covers.
    """
    events, conversations = index.prompts.events, conversations_of(index.prompts)
    for done, (start, end) in enumerate(zip(cuts, (*cuts[1:], len(events)), strict=False)):
        progress.report("Replaying proposals", done, len(cuts))
        if progress.cancelled:
            return
        repeats = filter(is_sure, repeats_in(_first(index, start), minimum))
        rules = [_rule(str(number), repeat) for number, repeat in enumerate(repeats)]
        giving = prompts_giving(rules, _first(index, end)) if rules else {}
        waiting = {event.id for event in events[start:end]}
        for rule in rules:
            sources = {conversations[id] for id in rule.evidence_ids}
            for event in giving[rule.id]:
                if event.id in waiting and len(sources - {conversations[event.id]}) >= minimum:
                    waiting.remove(event.id)
                    yield Foreseen(event, rule)


def _first(index: Index, count: int) -> Index:
    """The index as it was when the history had so many prompts."""
    earlier = Prompts._make(column[:count] for column in index.prompts)
    return Index(earlier._replace(time=np.linspace(0, 1, count)), index.reading.of(np.arange(count)), index.weights)


def _rule(id: str, repeat: Repeat) -> Rule:
    """As it would be proposed: for the one project that it was typed in, or else for all."""
    projects = {event.project for event in repeat.prompts}
    evidence = tuple(Quote(event.id) for event in repeat.prompts)
    return Rule(id=id, text=repeat.text, evidence=evidence, scope=projects.pop() if len(projects) == 1 else GLOBAL)
