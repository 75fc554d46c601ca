"""Finds every prompt that gives a rule's instruction, as a correction, a plain request or the end of a task."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.text.match import misplaced
from limbic_tui.text.opposition import agrees
from limbic_tui.text.phrases.groups import Group, grow
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.remarks import remark

SURE = 0.5  # the chance from which a prompt that the rule does not cite gives it


def prompts_giving(rules: Iterable[Rule], index: Index) -> dict[str, list[Event]]:
    """For each rule, its evidence and the other prompts in its scope that give it, oldest first."""
    events = index.prompts.events
    places = {event.id: at for at, event in enumerate(events)}
    found = {}
    for rule in rules:
        cited = {places[id] for id in rule.evidence_ids if id in places}
        grown = (index.prompt[group.phrases[group.chances >= SURE]] for group in _groups(rule.text, cited, index))
        others = {at for prompts in grown for at in prompts.tolist() if rule.scope in (GLOBAL, events[at].project)}
        agreeing = {at for at in others - cited if takes_side(events[at], rule.text)}
        found[rule.id] = [events[at] for at in sorted(cited.union(agreeing, _pointing(rule, events)))]
    return found


def teaches(event: Event) -> bool:
    """Whether a prompt is a lesson, or has a label that a lesson may have."""
    return event.lesson or event.label in MAY_TEACH


def takes_side(event: Event, sentence: str) -> bool:
    return agrees(event.text, sentence, corrects=teaches(event))


def _pointing(rule: Rule, events: Sequence[Event]) -> Iterator[int]:
    """The corrections that give a rule about a folder without its words, as "wrong folder again" after an edit does."""
    for at, event in enumerate(events if "/" in rule.text else ()):
        answers_edit = "/" in event.step and event.corrective and rule.scope in (GLOBAL, event.project)
        if answers_edit and misplaced(remark(event), rule):
            yield at


def _groups(sentence: str, cited: set[int], index: Index) -> list[Group]:
    """Around the sentence, and around the quoted phrase that is most like it, since it may have been reworded."""
    stated = index.vector_of_sentence(sentence)
    groups = [grow(index, stated, outside=True)]
    if len(quoted := np.flatnonzero(np.isin(index.prompt, list(cited)))):
        nearest = quoted[np.argmax(index.cosines(stated)[quoted] + 0.01 * index.wish[quoted])]
        around = grow(index, index.vector(nearest))
        if around and 2 * len(cited.intersection(index.prompt[around.phrases].tolist())) >= len(cited):
            groups.append(around)
    return [group for group in groups if group]
