"""`Limbic`, the public class. Each method is a command, and returns what that command prints with `--json`."""

import os
from collections.abc import Sequence
from datetime import date

from limbic_tui.api.views import Json
from limbic_tui.api.views.dream import dream_view
from limbic_tui.api.views.efficacy import efficacy_view
from limbic_tui.api.views.history import event_view
from limbic_tui.api.views.measure import finding_view
from limbic_tui.api.views.memory import learned_view, memory_view, reflection_view
from limbic_tui.api.views.replay import replay_view
from limbic_tui.api.views.rules import rule_view
from limbic_tui.api.views.upkeep import forgotten_view
from limbic_tui.decide import rules
from limbic_tui.dream import local
from limbic_tui.history import events, projects
from limbic_tui.measure import efficacy, review
from limbic_tui.memory import caller, recall, reflect, retain
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import LEVELS, Level, parse_share
from limbic_tui.propose import learn
from limbic_tui.replay import run
from limbic_tui.store.home import Home
from limbic_tui.upkeep import forget
from limbic_tui.upkeep.opening import opened

Folder = str | os.PathLike[str]


class Limbic:
    """The data in `home`, or else in `$LIMBIC_HOME` or `~/.limbic`. An expected failure raises `LimbicError`."""

    def __init__(self, home: Folder | None = None) -> None:
        self._home = opened(Home({**os.environ, "LIMBIC_HOME": os.fspath(home)} if home else None))

    def replay(self) -> Json:
        replayed = run.replay(self._home)
        return replay_view(replayed, run.retention_notice(self._home))

    def dream(self) -> Json:
        return dream_view(local.dream(self._home))

    def events(self, *, project: Folder | None = None, all: bool = False) -> list[Json]:
        return [event_view(event) for event in events.events(self._home, self._project(project), all)]

    def rules(self, *, all: bool = False) -> list[Json]:
        return [rule_view(rule) for rule in rules.rules(self._home, all)]

    def add(
        self,
        text: str,
        *,
        project: Folder | None = None,
        level: Level | None = None,
        holdout: float | str | None = None,
    ) -> Json:
        if level is not None and level not in LEVELS:
            raise LimbicError(f"There is no level {level!r}.", f"The levels are {', '.join(LEVELS)}.")
        return rule_view(rules.add(self._home, text, self._project(project), level, _share(holdout)))

    def accept(self, id: str, *, holdout: float | str | None = None, instead: bool = False) -> Json:
        return rule_view(rules.accept(self._home, id, _share(holdout), conflict="retire" if instead else None))

    def reject(self, id: str) -> Json:
        return rule_view(rules.reject(self._home, id))

    def forget(self, id: str) -> Json:
        return forgotten_view(forget.forget(self._home, id))

    def efficacy(self) -> Json:
        efficacy.refresh(self._home)
        return efficacy_view(efficacy.efficacy(self._home))

    def review(self, range: str | None = None, *, staged: bool = False, folder: Folder | None = None) -> list[Json]:
        """The findings in a git diff, so that a test can `assert not Limbic().review("main..HEAD")`."""
        found = review.review(self._home, folder=os.fspath(folder) if folder else None, staged=staged, range=range)
        return [finding_view(finding) for finding in found.findings]

    def retain(
        self,
        text: str,
        *,
        project: Folder | None = None,
        kind: str = "fact",
        when: str | date = "",
        who: str = "",
        why: str = "",
        files: Sequence[Folder] | Folder = (),
    ) -> Json:
        place, by = os.fspath(project) if project else None, caller.author(self._home)
        kept = retain.retain(self._home, text, place, by=by, kind=kind, when=when, who=who, why=why, files=files)
        return memory_view(kept)

    def recall(
        self, query: str | None = None, *, project: Folder | None = None, all: bool = False, limit: int = 10
    ) -> list[Json]:
        found = recall.recall(self._home, query, self._scope(project, all), limit, agent=caller.by_agent(self._home))
        return [memory_view(each) for each in found.results]

    def used(self, *ids: str) -> list[Json]:
        """`limbic recall --used`, but with the whole of each memory."""
        return [memory_view(each) for each in recall.feedback(self._home, ids)]

    def reflect(self, question: str, *, project: Folder | None = None, all: bool = False) -> Json:
        place = self._scope(project, all)
        return reflection_view(reflect.reflect(self._home, question, place, agent=caller.by_agent(self._home)))

    def learn(self, *, project: Folder | None = None, depth: str = "quick") -> Json:
        return learned_view(learn.learn(self._home, os.fspath(project) if project else None, depth))

    def _scope(self, folder: Folder | None, everywhere: bool) -> str | None:
        return recall.scope(self._home, os.fspath(folder) if folder else None, everywhere)

    def _project(self, folder: Folder | None) -> str | None:
        return projects.resolve(self._home, os.fspath(folder)) if folder else None


def _share(holdout: float | str | None) -> float | None:
    try:
        return None if holdout is None else parse_share(str(holdout))
    except ValueError as error:
        raise LimbicError(f"The {error}.") from error
