"""Lives through the demo's months: its everyday sessions, its scenes, and the person's decisions."""

import uuid
from datetime import datetime, timedelta
from random import Random

from limbic_tui.agents import claude
from limbic_tui.agents.claude.invented import InventedSession
from limbic_tui.decide.journal import decide
from limbic_tui.decide.rules import title
from limbic_tui.demo.invent.everyday import DAYS, Everyday
from limbic_tui.demo.invent.script import Decided, Project, Recurring, Script
from limbic_tui.demo.invent.session import Performance
from limbic_tui.model.clock import stamp
from limbic_tui.model.rule import GLOBAL, Rule, new_id
from limbic_tui.store.home import Home

SESSIONS_A_DAY = (0, 0, 1, 1, 1, 2, 2, 2)  # about 140 in all: enough for a verdict with one session in five held out
HOURS = (9, 14)  # when a day's sessions begin, in UTC; a scene comes after them
LATEST_START = 90  # minutes after the hour
SCENE_HOUR, SCENE_MINUTES = 17, 20
SEED = 1


class History:
    def __init__(self, home: Home, script: Script) -> None:
        self._home, self._script = home, script
        self._random = Random(SEED)
        self._first_day = (home.now() - timedelta(days=DAYS)).replace(hour=0, minute=0, second=0, microsecond=0)
        self._everyday = Everyday(script, self._random)
        self._day = 0

    def live(self) -> None:
        script = self._script
        for self._day in range(DAYS):
            for recurring in (*script.habits, *script.requests):
                if recurring.rule and recurring.rule.day == self._day:
                    self._decide(recurring, recurring.rule)
            for hour in HOURS[: self._random.choice(SESSIONS_A_DAY)]:
                (project,) = self._random.choices(script.projects, [project.weight for project in script.projects])
                session = self._begin(project, hour, self._random.uniform(0, LATEST_START))
                self._everyday.play(session, project, self._day)
                self._save(session)
            for number, scene in enumerate(scene for scene in script.scenes if scene.day == self._day):
                session = self._begin(script.project(scene.project), SCENE_HOUR, number * SCENE_MINUTES)
                session.play(*scene.beats)
                self._save(session)

    def _begin(self, project: Project, hour: int, minutes: float) -> Performance:
        id = str(uuid.UUID(int=self._random.getrandbits(128), version=4))
        start = self._time(hour) + timedelta(minutes=minutes)
        return Performance(self._home, InventedSession(id, project.folder, start, branch="work"))

    def _decide(self, recurring: Recurring, decided: Decided) -> None:
        when = self._time(HOURS[0] - 1)
        rule = Rule(
            id=new_id(decided.text, ()),
            text=decided.text,
            status=decided.status,
            scope=self._script.project(recurring.project).folder if recurring.project else GLOBAL,
            level=decided.level,
            check=decided.check,
            holdout=decided.holdout,
            evidence=tuple(self._everyday.quotes[recurring.name]),
            origin="person",
            created=stamp(when),
            decided=stamp(when),
        )
        decide(Home(self._home.env, lambda: when), f"{rule.status.capitalize()} {title(rule)}", rules=[(None, rule)])
        if decided.also_in_claude_md:
            notes = self._everyday.notes = f"# How I work\n\n- {rule.text}\n"
            claude.history_folder(self._home.env).with_name("CLAUDE.md").write_text(notes, encoding="utf-8")

    def _time(self, hour: int) -> datetime:
        return self._first_day + timedelta(days=self._day, hours=hour)

    def _save(self, session: Performance) -> None:
        session.chat.write(claude.history_folder(self._home.env))
