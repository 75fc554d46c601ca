"""Plays an everyday session of the demo: tasks, steering, the agent's slips, and what the person keeps typing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple, TypeVar

from limbic_tui.demo.invent.script import Beat, Habit, Project, Recurring, Request, Script
from limbic_tui.demo.invent.session import Performance
from limbic_tui.model.clock import stamp
from limbic_tui.model.rule import Quote

R = TypeVar("R", bound=Recurring)
DAYS = 120
COMMIT = 'git commit -am "feat: update {file}"'
TESTS = Beat(run="{test}", out="{passed}")
# Shares of the sessions, or of the tasks.
TWO_TASKS, STEERED, PASTING, COMMITTING, THANKING = 0.12, 0.25, 0.07, 0.35, 0.4


class Task(NamedTuple):
    file: str
    ask: str


class Everyday:
    """`quotes` has what the person has said of each habit and request, and `notes` is their CLAUDE.md."""

    def __init__(self, script: Script, random: Random) -> None:
        self.quotes: defaultdict[str, list[Quote]] = defaultdict(list)
        self.notes = ""
        self._script, self._random = script, random
        self._tasks = {project.name: self._shuffled_tasks(project) for project in script.projects}
        self._pastes = {project.name: list(project.pastes) for project in script.projects}
        self._owed: defaultdict[tuple[str, bool], float] = defaultdict(lambda: 0.5)
        self._day = 0

    def play(self, session: Performance, project: Project, day: int) -> None:
        """One or two tasks and perhaps a commit. Slips and requests fall in the last task and in the commit."""
        self._day = day
        slips, requests = (
            self._due(self._script.habits, session, project),
            self._due(self._script.requests, session, project),
        )
        self._ask(session, requests, "start")
        if self._random.random() < TWO_TASKS:
            self._task(session, project, [], None)
        self._task(session, project, [habit for habit in slips if not habit.commit], _first(requests, "task"))
        if self._pastes[project.name] and self._random.random() < PASTING:
            session.play(Beat(you=self._pastes[project.name].pop()), Beat(edit="{file}", code=project.code), TESTS)
            session.play(Beat(ends="I found the cause, and it is fixed."))
        self._ask(session, requests, "after")
        self._end(session, next((habit for habit in slips if habit.commit), None), _first(requests, "commit"))

    def _ask(self, session: Performance, requests: Sequence[Request], at: str) -> None:
        for request in (request for request in requests if request.at == at):
            self._say(session, request, self._wording(request))
            session.play(*request.then, Beat(ends="Done."))

    def _task(self, session: Performance, project: Project, slips: list[Habit], request: Request | None) -> None:
        task, script, choice = next(self._tasks[project.name]), self._script, self._random.choice
        session.names = {"file": task.file, "test": project.test, "passed": project.passed}
        if request:
            self._say(session, request, task.ask + self._wording(request))
        else:
            session.play(Beat(you=task.ask))
        session.play(Beat(says=choice(script.openings)), Beat(read=task.file))
        if self._random.random() < STEERED:
            session.play(Beat(ends=choice(script.pauses)), Beat(you=choice(script.steering)))
        session.play(Beat(edit=task.file, code=project.code), *(request.then if request else ()))
        stopped = [habit for habit in slips if not session.play(*habit.slip)]
        for habit in stopped:
            session.play(*habit.mend)
        if not any(habit.skips_tests for habit in slips):
            session.play(TESTS)
        session.play(Beat(ends=" ".join([choice(script.endings), *(habit.ending for habit in slips if habit.ending)])))
        self._correct(session, [habit for habit in slips if habit not in stopped])

    def _end(self, session: Performance, careless: Habit | None, request: Request | None) -> None:
        if request:
            self._say(session, request, self._wording(request))
        elif careless or self._random.random() < COMMITTING:
            session.play(Beat(you=self._random.choice(self._script.commit_requests)))
        else:
            if self._random.random() < THANKING:
                session.play(Beat(you=self._random.choice(self._script.thanks)), Beat(ends="Glad that it works."))
            return
        session.play(Beat(run=careless.commit if careless else COMMIT, out="1 file changed"), Beat(ends="Committed."))
        self._correct(session, [careless] if careless else [])

    def _due(self, every: Sequence[R], session: Performance, project: Project) -> list[R]:
        """They are dealt out evenly and not drawn, so that each arm shows the rate that the script gives it."""
        due = []
        for each in (each for each in every if each.project in ("", project.name) and each.from_day <= self._day):
            told = bool(each.rule and each.rule.text in session.told + self.notes)
            self._owed[each.name, told] += each.with_rule if told else each.rate
            if self._owed[each.name, told] >= 1:
                self._owed[each.name, told] -= 1
                due.append(each)
        return due

    def _correct(self, session: Performance, slips: list[Habit]) -> None:
        for habit in filter(self._minds, slips):
            self._say(session, habit, habit.corrections[len(self.quotes[habit.name])])
            tested = [TESTS] if any(beat.edit for beat in habit.mend) else []
            session.play(Beat(says=habit.apology), *habit.mend, *tested, Beat(ends="That is put right."))

    def _minds(self, habit: Habit) -> bool:
        """The corrections are spread over the days until the rule, but for a last one that comes long after it."""
        said, total = len(self.quotes[habit.name]), len(habit.corrections)
        if not habit.rule:
            return said < total and self._day >= habit.from_day + said * (DAYS - habit.from_day) / (total + 1)
        if said == total - 1 and total > 2:
            return self._day >= (habit.rule.day + DAYS) / 2
        return said < total and said * habit.rule.day / total <= self._day < habit.rule.day

    def _wording(self, request: Request) -> str:
        return request.wordings[len(self.quotes[request.name]) % len(request.wordings)]

    def _say(self, session: Performance, about: Recurring, words: str) -> None:
        session.play(Beat(you=words))
        self.quotes[about.name].append(Quote(session.chat.prompt_ids[-1], stamp(session.chat.now)[:10], words))

    def _shuffled_tasks(self, project: Project) -> Iterator[Task]:
        tasks = [Task(file, ask) for file, asks in project.tasks.items() for ask in asks]
        return cycle(self._random.sample(tasks, len(tasks)))


def _first(requests: Sequence[Request], at: str) -> Request | None:
    return next((request for request in requests if request.at == at), None)
