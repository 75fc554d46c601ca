"""The reports that are drawn from each session's course: the audit and the profile."""

from collections import Counter
from datetime import date

from msgspec.structs import replace

from limbic_tui.history.projects import resolve
from limbic_tui.history.records import replay_unfinished
from limbic_tui.insight import follow_ups
from limbic_tui.insight.claims import Report
from limbic_tui.insight.course.runs import Run, attended, grouped, runs_of
from limbic_tui.insight.sections.audit import audit as audited
from limbic_tui.insight.sections.audit import compared
from limbic_tui.insight.sections.profile import profile as profiled
from limbic_tui.model.course import Course, Guess
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.project import project_name
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home

MOST_PROJECTS = 3  # whose follow-ups the profile of all projects lists


def runs(home: Home, scope: str | None = None) -> list[Run]:
    """The sessions of one project, or of all, each with its course and prompts. The oldest come first."""
    every = runs_of(home.ledger.all(Session), home.ledger.all(Course), home.ledger.all(Event))
    return [run for run in every if scope in (None, run.session.project)]


def audit(home: Home, project: str | None = None, split_date: str | None = None) -> Report:
    scope = resolve(home, project) if project else None
    own = attended(runs(home, scope))
    if split_date is None:
        return replace(audited(own, _written(home)), project=scope, partial=replay_unfinished(home))
    try:
        day = date.fromisoformat(split_date.strip()).isoformat()
    except ValueError as error:
        raise LimbicError(f"{split_date!r} is not a date.", "Write it as 2026-03-01.") from error
    given = Counter(each.session for each in home.ledger.all(Exposure) if each.arm != "held")
    return replace(compared(own, day, given), project=scope, partial=replay_unfinished(home))


def profile(home: Home, project: str | None = None) -> Report:
    scope = resolve(home, project) if project else None
    own = attended(runs(home, scope))
    found = replace(profiled(own, _written(home)), project=scope, partial=replay_unfinished(home))
    if not found.enough:
        return found
    projects = list(grouped(own, lambda run: [run.session.project]).items())[:MOST_PROJECTS]
    habits = [(project_name(id) if len(projects) > 1 else "", follow_ups.Habits(part)) for id, part in projects]
    live = [guess for guess in home.ledger.all(Guess) if scope in (None, guess.project)]
    return replace(found, topics=(*found.topics, follow_ups.topic(habits, live)))


def _written(home: Home) -> set[str]:
    """The sentences of the rules that exist, which no finding suggests again."""
    return {rule.text for rule in home.rules.all()}
