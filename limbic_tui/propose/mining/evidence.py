"""Decides which prompts a card cites, and which it shows as saying the opposite."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from limbic_tui.model.event import Event
from limbic_tui.text.clauses import clauses
from limbic_tui.text.given import SURE, takes_side, teaches
from limbic_tui.text.opposition import bans, opposes
from limbic_tui.text.phrases.groups import Group, grow, subjects_named
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.remarks import lasting

SESSIONS = 3  # that a repeat needs, unless its prompts correct the agent or state a wish
NAME_LENGTH = 3  # words; a request that is never longer is as quick to type as the name of a command
NAMES_SOME, NAMES_MOST = 0.3, 0.5  # of a sentence's subjects, that a member and that a newcomer must name
COVERS = 0.45  # of all that the group shares; a member with so much needs only one of the sentence's subjects
STRAY = 0.5  # a member with less than this of the usual member's coverage, and of the subjects, is about something else
BOTH_CHANCES = 0.55  # that a member belongs to the group and that it gives the sentence, added
WIDENS = 0.6  # the chance of a member that may widen a card's scope
MOST_OPPOSED = 50  # prompts that are tried as saying the opposite


def events_of(index: Index, group: Group) -> list[Event]:
    return [index.prompts.events[at] for at in index.prompt[group.phrases].tolist()]


def recurs(index: Index, group: Group, minimum: int, usable: bool = True) -> bool:
    """Whether enough conversations have it. Corrections need fewer than requests, if their wording is `usable`."""
    conversations = index.prompts.conversation[index.prompt[group.phrases]].tolist()
    events = zip(conversations, events_of(index, group), strict=True)
    taught = {conversation for conversation, event in events if teaches(event)}
    worth_saving = taught or (index.prompt_size[index.prompt[group.phrases]] > NAME_LENGTH).any()
    often = bool(worth_saving) and len(set(conversations)) >= max(minimum, SESSIONS)
    return often or (usable and len(taught) >= minimum)


def counted(index: Index, group: Group) -> Group:
    """Without the members that were meant for that once, or that would widen the scope on a doubt."""
    members = zip(group.phrases.tolist(), events_of(index, group), strict=True)
    return _in_scope(index, group.only([_lasts(index.text(phrase), event) for phrase, event in members]))


def agreeing(index: Index, group: Group, sentence: str) -> Group:
    return group.only([takes_side(event, sentence) for event in events_of(index, group)])


def giving(index: Index, group: Group, sentence: str) -> Group:
    """Judges the members again, by the sentence that they are to bear out, and adds other prompts that give it."""
    stated, own = index.vector_of_sentence(sentence), index.prompt[group.phrases]
    named = subjects_named(index, stated)[own]
    stray = (group.coverage < STRAY * np.median(group.coverage)) & (named < STRAY)
    kept = ((named >= NAMES_SOME) | (group.coverage >= COVERS)) & (named > 0) & ~stray
    if (around := grow(index, stated, outside=True)) is None:
        return group.only(kept)
    gives = np.bincount(index.prompt[around.phrases], around.chances, len(index.prompt_size))
    more = joining(index, around.only(around.chances >= SURE), group, sentence, NAMES_MOST)
    return counted(index, group.only(kept & (gives[own] + group.chances >= BOTH_CHANCES)).joined(more))


def joining(index: Index, others: Group, group: Group, sentence: str, least: float) -> Group:
    """The `others` that the group lacks, if they take the sentence's side and name this share of its subjects."""
    theirs, named = index.prompt[others.phrases], subjects_named(index, index.vector_of_sentence(sentence))
    new = ~np.isin(theirs, index.prompt[group.phrases])
    return agreeing(index, others.only(new & (named[theirs] >= least)), sentence)


def opposed(index: Index, group: Group, sentence: str) -> Iterator[Event]:
    """Among the prompts of the same projects that have a leading term of the group."""
    events = events_of(index, group)
    cited, projects = {event.id for event in events}, {event.project for event in events}
    centre, banning = group.centre, bans(sentence)
    near = index.best(index.in_phrases(centre.terms, centre.values) / index.length, 1e-6)
    for phrase in near[: len(cited) + MOST_OPPOSED].tolist():
        event = index.prompts.events[index.prompt[phrase]]
        other = event.id not in cited and event.project in projects
        if other and (banning or bans(event.text)) and opposes(event.text, sentence):
            yield event


def _lasts(typed: str, event: Event) -> bool:
    if event.tags and "temporary" not in event.tags:
        return True
    kept = _lasting_clauses(event.text)
    return kept is None or any(typed in each or each in typed for each in kept)


@lru_cache(maxsize=5_000)
def _lasting_clauses(text: str) -> list[str] | None:
    """None where all of them last."""
    kept = lasting(said := clauses(text))
    return None if len(kept) == len(said) else [each.text for each in kept]


def _in_scope(index: Index, group: Group) -> Group:
    """A doubtful prompt from another project does not make a project's habit global."""
    events = events_of(index, group)
    sure = [event.project for event, chance in zip(events, group.chances, strict=True) if chance >= WIDENS]
    if len(sure) < 2 or len(set(sure)) > 1:
        return group
    return group.only([event.project == sure[0] for event in events])
