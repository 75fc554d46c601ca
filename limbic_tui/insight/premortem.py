"""Forecasts how a new task may go wrong, and sets an old session beside what would have been forecast for it."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from limbic_tui.core.task_fit import by_task
from limbic_tui.history.events import MIN_PREFIX
from limbic_tui.history.projects import resolve
from limbic_tui.insight import story as stories
from limbic_tui.insight.course.history import Run, attended
from limbic_tui.insight.course.intent import cues_of
from limbic_tui.insight.export import screened
from limbic_tui.insight.forecast import risks
from limbic_tui.insight.reports import runs
from limbic_tui.insight.story import Premortem, Story
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, IN_FORCE
from limbic_tui.store.home import Home

MOST_STRATEGIES = 3


class Stories:
    """One walk through the history, after which any session's story is quick to tell."""

    def __init__(self, every: Sequence[Run]) -> None:
        self.runs = {run.id: run for run in every}
        self._attended = attended(every)
        self._seen = stories.happenings(self._attended)
        walk = risks.walk(self._attended, risks.shipped())
        self._forecasts = {run.id: forecast for run, forecast in zip(self._attended, walk, strict=True)}

    def of(self, id: str) -> Story:
        run = self.runs[id]
        if id not in self._forecasts:
            note = "Nobody typed in this session, so there is no forecast for it."
            return stories.story(run, Premortem(intent=run.course.intent, sessions=0, enough=False, note=note))
        return stories.story(run, stories.premortem(self._forecasts[id], self._seen, run.course.intent, run))


def premortem(home: Home, task: str, project: str | None = None) -> Premortem:
    """Forecasts how a task may go wrong. With a project, only its sessions count."""
    if not task.strip():
        raise LimbicError("The task is empty.", "Give it as you would to the agent.")
    scope = resolve(home, project) if project else None
    own, opening = attended(runs(home, scope)), cues_of(task.strip())
    latest = own[-1].session if own else None
    new = risks.Task(opening, len(task.strip()), scope or "", latest.agent if latest else "", text=task.strip())
    last = deque(risks.walk(own, risks.shipped(), new), 1).pop()
    strategies = [
        {"kind": rule.kind, "text": rule.text, "rank": rule.rank}
        for rule in screened(home, home.rules.all())
        if rule.kind == "strategy" and rule.status in IN_FORCE and (scope is None or rule.scope in (GLOBAL, scope))
    ]
    fitting = tuple(rule["text"] for rule in by_task(strategies, task, only=True)[:MOST_STRATEGIES])
    return replace(stories.premortem(last, stories.happenings(own), opening[0]), strategies=fitting)


def story(home: Home, session: str, project: str | None = None) -> Story:
    """What happened in one session, beside its forecast. `session` is its id, the start of that, or "last"."""
    every = runs(home, resolve(home, project) if project else None)
    found = attended(every)[-1:] if session == "last" else [run for run in every if run.id == session]
    found = found or [run for run in every if len(session) >= MIN_PREFIX and run.id.startswith(session)]
    if len(found) > 1:
        raise LimbicError(f"{len(found)} sessions begin with {session!r}.", "Give more of the id.")
    if not found and (session == "last" or not every):
        what = "that you typed in" if every else "yet"
        raise LimbicError(f"There is no session {what}.", "`limbic doctor` shows where limbic looks for transcripts.")
    if not found:
        hint = "`limbic events --json` gives each prompt's session, and `limbic replay last` shows the latest."
        raise LimbicError(f"There is no session {session!r} whose transcript was read.", hint)
    return Stories(every).of(found[0].id)
