"""How strong a memory is now. Nothing here is stored, so reading a transcript again or merging homes cannot skew it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations
from math import prod

from limbic_tui.model.memory import LESSON, PROMPT, Memory, Recall
from limbic_tui.model.session import Session

SHORT_TERM = 0.995  # what an hour leaves: half is gone after six days
LONG_TERM = 0.9997  # half is gone after three months
AT_FIRST, BY_SALIENCE = 0.4, 0.4  # the strength of a new memory, and the most that its salience adds
LASTING = 0.7  # salience from which a memory is long-term at once
USE = 0.2  # the first use multiplies by 1.2, the second by 1.1, and so on
LINK, MOST_LINKS = 0.03, 5
CONTRADICTED = 0.5
FADED = 0.1
GRACE = 14  # worked days after it was first stored in which nothing is pruned, however old its transcript is


class Past:
    """The days on which each project was worked on, and what became of the memories that agents were given."""

    def __init__(self, sessions: Iterable[Session] = (), recalls: Iterable[Recall] = ()) -> None:
        days: dict[str, set[str]] = defaultdict(set)
        for session in sessions:
            days[session.project].update((session.ts[:10], (session.ended or session.ts)[:10]))
        self._days = {project: sorted(own) for project, own in days.items()}
        self.given: Counter[str] = Counter()
        self.used: Counter[str] = Counter()
        self.last_used: dict[str, str] = {}
        self.together: dict[str, set[str]] = defaultdict(set)
        for recall in recalls:
            self.add(recall)

    def add(self, recall: Recall) -> None:
        self.given.update(recall.given)
        self.used.update(recall.used)
        self.last_used |= {id: max(recall.ts, self.last_used.get(id, "")) for id in recall.used}
        for one, other in permutations(recall.used, 2):
            self.together[one].add(other)

    def worked_days(self, project: str, since: str) -> int:
        days = self._days.get(project, [])
        return len(days) - bisect_right(days, since[:10])

    def links(self, memory: Memory) -> list[str]:
        """Its neighbours by subject, and those that were recalled and used with it."""
        return list(dict.fromkeys((*memory.links, *sorted(self.together.get(memory.id, ())))))


def long_term(memory: Memory, past: Past) -> bool:
    return memory.vouched or memory.salience >= LASTING or memory.sessions > 1 or past.used[memory.id] > 0


def strength(memory: Memory, past: Past) -> float:
    """How strong a memory is, from 0 to 1. It fades only on the days on which its project is worked on."""
    if memory.pinned:
        return 1.0
    if memory.topic in (LESSON, PROMPT):  # a rule that works stops drawing corrections, so they must not fade
        return memory.salience
    hours = 24 * past.worked_days(memory.project, max(memory.last, past.last_used.get(memory.id, "")))
    left = (LONG_TERM if long_term(memory, past) else SHORT_TERM) ** hours
    used = prod(1 + USE / number for number in range(1, past.used[memory.id] + 1))
    linked = 1 + LINK * min(len(past.links(memory)), MOST_LINKS)
    fresh = AT_FIRST + BY_SALIENCE * memory.salience
    return min(fresh * left * used * linked * (CONTRADICTED if memory.against else 1), 1.0)


def faded(memory: Memory, past: Past) -> bool:
    weak = not memory.vouched and strength(memory, past) < FADED
    return weak and past.worked_days(memory.project, memory.kept or memory.ts) >= GRACE
