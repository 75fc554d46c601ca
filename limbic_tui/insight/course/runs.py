"""Joins each session's course to its prompts as they are labelled now, so that reports follow every relabel."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from limbic_tui.history.project_files import TOP
from limbic_tui.insight.course.reading import NAME, milliseconds
from limbic_tui.model.course import UNPROMPTED, Course, key_of
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name
from limbic_tui.model.session import Session

# Claude Code records a plan as denied when it is sent back, and also when it is approved with a fresh context.
PLAN_SHOWN = "called ExitPlanMode"


@dataclass(frozen=True)
class Run:
    """One session. `events` are in order, and `names` spells out the keys of its project."""

    session: Session
    course: Course
    events: Sequence[Event]
    names: Mapping[int, str]

    @property
    def id(self) -> str:
        return self.session.id

    @property
    def ended(self) -> str:
        return max(self.session.ended, self.session.ts)

    def count(self, name: str) -> int:
        return self.course.counts.get(name, 0)

    def failures(self, tool: str) -> int:
        _, failures = self.course.tools.get(tool, (0, 0))
        return failures

    def calls(self, *tools: str) -> int:
        """The number of calls of these tools, or of all."""
        return sum(calls for name, (calls, _) in self.course.tools.items() if name in tools or not tools)

    def named(self, keys: Iterable[int]) -> list[str]:
        """Those of the keys that some session spells out."""
        return [self.names[key] for key in keys if key in self.names]

    def cited(self, seen: str) -> Event:
        """As evidence for a strategy. That rests on what the agent did, so it cites the course and no prompt."""
        return Event(id=self.course.id, ts=self.session.ts, session=self.id, project=self.session.project, text=seen)

    @cached_property
    def prompts(self) -> list[Event]:
        return [event for event in self.events if event.typed]

    @cached_property
    def replies(self) -> list[Event]:
        """The prompts that answer the agent's work. One that opens the session is about an earlier session's."""
        return self.prompts[0 if UNPROMPTED in self.course.opening else 1 :]

    @cached_property
    def halts(self) -> list[Event]:
        """Where the person interrupted the agent or denied a step. An answer to a plan is neither."""
        return [event for event in self.events if event.kind in ("interrupt", "denial") and event.step != PLAN_SHOWN]

    @cached_property
    def corrections(self) -> list[Event]:
        return [event for event in self.replies if event.corrective]

    @cached_property
    def corrected_again(self) -> list[Event]:
        """The corrections that another one followed in the same chain."""
        chained = (event for event in self.replies if event.chain)
        return [event for event, following in pairwise(chained) if following.chain > event.chain]

    @cached_property
    def corrected(self) -> dict[int, Event]:
        """By the number of a turn, the correction that came right after it."""
        starts = sorted((leg.at, number) for number, leg in enumerate(self.course.legs))
        places = ((bisect_left(starts, (milliseconds(event.ts), 0)), event) for event in self.corrections)
        numbers = [number for _, number in starts]
        return {numbers[place - 1]: event for place, event in places if place}


def runs_of(sessions: Iterable[Session], courses: Iterable[Course], events: Iterable[Event]) -> list[Run]:
    """Oldest first: the sessions whose transcript was read, whoever drove them."""
    known = {session.id: session for session in sessions if session.source}
    own: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        own[event.session].append(event)
    return alone(
        Run(known[course.session], course, sorted(own[course.session], key=lambda e: (e.order, e.ts, e.id)), {})
        for course in sorted(courses, key=lambda course: (course.ts, course.id))
        if course.session in known
    )


def alone(runs: Iterable[Run]) -> list[Run]:
    """The runs as if there were no others: with only the names that they themselves spell out."""
    names: dict[str, dict[int, str]] = defaultdict(dict)
    found = []
    for run in runs:
        spelled = names[run.session.project]
        for name in (*run.course.names, *run.session.edited, *run.session.commands):
            if (key := key_of(name)) not in spelled and NAME.fullmatch(name):  # they were redacted when stored
                spelled[key] = name
        found.append(Run(run.session, run.course, run.events, spelled))
    return found


def attended(runs: Iterable[Run]) -> list[Run]:
    """Those that a person typed in. Nobody could have corrected the others, so they would flatter every rate."""
    return [run for run in runs if run.prompts and not run.session.headless]


def area_in_words(area: str) -> str:
    return "the top folder" if area == TOP else area


def area_names(runs: Iterable[Run]) -> Callable[[Run, int], str]:
    """Names an area for people, with its project where there are several. It gives "" for one that has no name."""
    projects = {id: project_name(id) for id in {run.session.project for run in runs}}
    several = len(set(projects.values())) > 1

    def name(run: Run, key: int) -> str:
        area = area_in_words(run.names.get(key, ""))
        return f"{area} ({projects[run.session.project]})" if several and area else area

    return name


def grouped(runs: Iterable[Run], by: Callable[[Run], Iterable[str]]) -> dict[str, list[Run]]:
    """The largest group first. A session may be in several."""
    groups = defaultdict(list)
    for run in runs:
        for name in by(run):
            groups[name].append(run)
    return {name: groups[name] for name in sorted(groups, key=lambda name: (-len(groups[name]), name))}
