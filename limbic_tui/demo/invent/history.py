"""Lives through the demo's months: sessions of everyday work, the agent's slips, and the person's decisions."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import cycle, product
from random import Random

from limbic_tui.agents import claude
from limbic_tui.agents.claude.invented import InventedSession
from limbic_tui.decide.journal import decide
from limbic_tui.decide.rules import title
from limbic_tui.demo.invent.script import Beat, Decided, Habit, Job, Project, Script
from limbic_tui.demo.invent.session import Performance
from limbic_tui.model.clock import stamp
from limbic_tui.model.rule import GLOBAL, Quote, Rule, new_id
from limbic_tui.store.home import Home

DAYS = 120
SESSIONS_A_DAY = (0, 0, 1, 1, 1, 2, 2, 2)  # about 140 in all: enough for a verdict with one session in five held out
HOURS = (9, 14)  # when a day's sessions begin, in UTC; a scene comes after them
SCENE_HOUR = 17
SEED = 1
COMMIT = 'git commit -am "feat: update {part}"'
COMMITTING = 0.4  # the share of sessions that end in a commit, and of those that end in thanks


class History:
    def __init__(self, home: Home, script: Script) -> None:
        self._home, self._script = home, script
        self._random = Random(SEED)
        self._first_day = (home.now() - timedelta(days=DAYS)).replace(hour=0, minute=0, second=0, microsecond=0)
        self._tasks = {project.name: self._shuffled_tasks(project) for project in script.projects}
        self._owed: defaultdict[tuple[str, bool], float] = defaultdict(lambda: 0.5)
        self._quotes: defaultdict[str, list[Quote]] = defaultdict(list)
        self._notes = ""  # the person's CLAUDE.md
        self._day = 0

    def live(self) -> None:
        script = self._script
        for self._day in range(DAYS):
            for habit in script.habits:
                if habit.rule and habit.rule.day == self._day:
                    self._decide(habit, habit.rule)
            for hour in HOURS[: self._random.choice(SESSIONS_A_DAY)]:
                (project,) = self._random.choices(script.projects, [project.weight for project in script.projects])
                self._save(self._everyday(self._begin(project, hour), project))
            for scene in script.scenes:
                if scene.day == self._day:
                    session = self._begin(script.project(scene.project), SCENE_HOUR)
                    session.play(*scene.beats)
                    self._save(session)

    def _begin(self, project: Project, hour: int) -> Performance:
        id = str(uuid.UUID(int=self._random.getrandbits(128), version=4))
        start = self._time(hour) + timedelta(minutes=self._random.uniform(0, 90))
        return Performance(self._home, InventedSession(id, project.folder, start, branch="work"))

    def _everyday(self, session: Performance, project: Project) -> Performance:
        """One or two tasks and perhaps a commit. The agent's slips fall in the last task and in the commit."""
        habits = [
            habit
            for habit in self._script.habits
            if habit.project in ("", project.name) and habit.from_day <= self._day
        ]
        slips = [habit for habit in habits if self._slips(habit, session)]
        for habits_here in [[], [habit for habit in slips if not habit.commit]][self._random.randrange(2) :]:
            self._task(session, project, habits_here)
        careless = next((habit for habit in slips if habit.commit), None)
        if careless or self._random.random() < COMMITTING:
            request, line = self._random.choice(self._script.commit_requests), careless.commit if careless else COMMIT
            session.play(Beat(you=request), Beat(run=line, out="1 file changed"), Beat(ends="Committed."))
            self._correct(session, [careless] if careless else [])
        elif self._random.random() < COMMITTING:
            session.play(Beat(you=self._random.choice(self._script.thanks)), Beat(ends="Glad that it works."))
        return session

    def _task(self, session: Performance, project: Project, slips: list[Habit]) -> None:
        (part, file), job = next(self._tasks[project.name])
        session.names = {"part": part, "file": file, "test": project.test, "passed": project.passed}
        opening = self._random.choice(self._script.openings)
        session.play(Beat(you=job.ask), Beat(says=opening), Beat(read=file), Beat(edit=file, code=job.code))
        stopped = [habit for habit in slips if not session.play(*habit.slip)]
        for habit in stopped:
            session.play(*habit.mend)
        if not any(habit.skips_tests for habit in slips):
            session.play(Beat(run=project.test, out=project.passed))
        session.play(Beat(ends=" ".join([job.done, *(habit.ending for habit in slips if habit.ending)])))
        self._correct(session, [habit for habit in slips if habit not in stopped])

    def _slips(self, habit: Habit, session: Performance) -> bool:
        """Slips are dealt out evenly and not drawn, so that each arm shows the rate that the script gives it."""
        told = bool(habit.rule and habit.rule.text in session.told + self._notes)
        self._owed[habit.name, told] += habit.with_rule if told else habit.rate
        slips, self._owed[habit.name, told] = divmod(self._owed[habit.name, told], 1)
        return bool(slips)

    def _correct(self, session: Performance, slips: list[Habit]) -> None:
        for habit in filter(self._minds, slips):
            words = habit.corrections[len(self._quotes[habit.name])]
            session.play(Beat(you=words))
            self._quotes[habit.name].append(Quote(session.chat.prompt_ids[-1], stamp(session.chat.now)[:10], words))
            tested = [Beat(run="{test}", out="{passed}")] if any(beat.edit for beat in habit.mend) else []
            session.play(Beat(says=habit.apology), *habit.mend, *tested, Beat(ends="That is put right."))

    def _minds(self, habit: Habit) -> bool:
        """The corrections are spread over the days until the rule, but for a last one that comes long after it."""
        said, total = len(self._quotes[habit.name]), len(habit.corrections)
        if not habit.rule:
            return said < total and self._day >= habit.from_day + said * (DAYS - habit.from_day) / (total + 1)
        if said == total - 1 and total > 2:
            return self._day >= (habit.rule.day + DAYS) / 2
        return said < total and said * habit.rule.day / total <= self._day < habit.rule.day

    def _decide(self, habit: Habit, decided: Decided) -> None:
        when = self._time(HOURS[0] - 1)
        rule = Rule(
            id=new_id(decided.text, ()),
            text=decided.text,
            status=decided.status,
            scope=self._script.project(habit.project).folder if habit.project else GLOBAL,
            level=decided.level,
            check=decided.check,
            holdout=decided.holdout,
            evidence=tuple(self._quotes[habit.name]),
            origin="person",
            created=stamp(when),
            decided=stamp(when),
        )
        decide(Home(self._home.env, lambda: when), f"{rule.status.capitalize()} {title(rule)}", rules=[(None, rule)])
        if decided.also_in_claude_md:
            self._notes = f"# How I work\n\n- {rule.text}\n"
            claude.history_folder(self._home.env).with_name("CLAUDE.md").write_text(self._notes, encoding="utf-8")

    def _shuffled_tasks(self, project: Project) -> Iterator[tuple[tuple[str, str], Job]]:
        tasks = list(product(project.parts.items(), project.jobs))
        return cycle(self._random.sample(tasks, len(tasks)))

    def _time(self, hour: int) -> datetime:
        return self._first_day + timedelta(days=self._day, hours=hour)

    def _save(self, session: Performance) -> None:
        session.chat.write(claude.history_folder(self._home.env))
