"""How well a labeller agrees with the person, and which prompts to ask the person about."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import zip_longest

from msgspec import Struct

from limbic_tui.model.event import LABELS, Event, Label
from limbic_tui.model.rule import fingerprint


class Score(Struct, frozen=True):
    """One label, or the flag `corrective` or `lesson`. A share is None where it would be a share of nothing."""

    name: str
    person: int
    labeller: int
    both: int
    precision: float | None
    recall: float | None
    kappa: float | None


class Agreement(Struct, frozen=True):
    prompts: int
    agreed: int
    kappa: float | None  # over the names of the labels
    labels: list[Score]
    flags: list[Score]


def kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """Cohen's kappa: 1 is full agreement and 0 is chance. None where both sides only ever give the same answer."""
    first, second = Counter(one for one, _ in pairs), Counter(other for _, other in pairs)
    chance, whole = sum(times * second[answer] for answer, times in first.items()), len(pairs) ** 2
    return None if chance == whole else (sum(a == b for a, b in pairs) * len(pairs) - chance) / (whole - chance)


def agreement(pairs: Sequence[tuple[Label, Label]], lessons: bool = True) -> Agreement:
    """Scores the labeller against the person.

    Each pair is the person's label and the labeller's. `lessons` says whether the person set that flag.
    """
    names = [(person.name, labeller.name) for person, labeller in pairs]
    labels = [_score(name, [(a == name, b == name) for a, b in names]) for name in LABELS]
    flags = [
        _score("corrective", [(person.corrective, labeller.corrective) for person, labeller in pairs]),
        _score("lesson", [(person.lesson, labeller.lesson) for person, labeller in pairs]),
    ]
    used = [score for score in labels if score.person or score.labeller]
    return Agreement(len(pairs), sum(a == b for a, b in names), kappa(names), used, flags[: 1 + lessons])


def stratified(events: Iterable[Event], size: int) -> list[Event]:
    """Prompts that the person has not labelled: about equally many of each label, with and without a lesson.

    Two in three prompts are neutral, so a plain sample would say little about the rest. The order is that of a hash:
    it gives no label away, and a sample that was broken off goes on where it stopped.
    """
    strata = defaultdict(list)
    for event in events:
        if event.kind == "prompt" and event.local and event.text and not event.person:
            strata[event.local.name, event.local.lesson].append(event)
    shuffled = (sorted(strata[key], key=_draw) for key in sorted(strata))
    dealt = [event for round in zip_longest(*shuffled) for event in round if event]
    return sorted(dealt[:size], key=lambda event: _draw(event)[::-1])


def _draw(event: Event) -> str:
    return fingerprint(event.id)


def _score(name: str, pairs: list[tuple[bool, bool]]) -> Score:
    person, labeller, both = (
        sum(column) for column in zip((0, 0, 0), *((a, b, a and b) for a, b in pairs), strict=True)
    )
    precision, recall = (both / whole if whole else None for whole in (labeller, person))
    return Score(name, person, labeller, both, precision, recall, kappa(pairs))
