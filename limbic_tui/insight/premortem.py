"""Says what is known about a task before it starts. Nothing here predicts: it looks up, and it counts."""

from collections.abc import Sequence
from typing import NamedTuple

from limbic_tui.core.task_fit import by_task
from limbic_tui.deliver.publish import preview
from limbic_tui.history.projects import resolve
from limbic_tui.insight.base_rates import BaseRates, base_rates
from limbic_tui.insight.course.intent import intent_of
from limbic_tui.insight.course.runs import Run, attended
from limbic_tui.insight.reports import runs
from limbic_tui.memory import recall
from limbic_tui.memory.caller import by_agent, visible
from limbic_tui.memory.memories import Shown
from limbic_tui.memory.reflect import is_statement
from limbic_tui.memory.screen import under_test
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Rule
from limbic_tui.model.text import RECORD_LIMIT
from limbic_tui.store.home import Home
from limbic_tui.text.features import features, general_terms
from limbic_tui.text.similarity import Rarity, dot

MOST_STRATEGIES = 3
MOST_MEMORIES = 3
ALIKE = 0.3  # a cosine; under it, two requests mostly share a word in passing
SHARED = 2  # terms; a very short request can reach that cosine with one


class Premortem(NamedTuple):
    intent: str
    alike: list[Run] | None  # None where an agent asks while a rule is under test, which a prompt could give away
    rules: list[Rule]  # that a new session is due
    strategies: list[str]  # in force and about the task, the best fit first
    memories: list[Shown]
    usual: BaseRates


def premortem(home: Home, task: str, project: str | None = None) -> Premortem:
    """With a project, only its sessions count. Rules and memories are that project's, or the working folder's."""
    task = task.strip()
    if not task:
        raise LimbicError("The task is empty.", "Give it as you would to the agent.")
    earlier = attended(runs(home, resolve(home, project) if project else None))
    place, agent = recall.scope(home, project), by_agent(home)
    due = preview(home, place)
    recalled = recall.recall(home, task, place, MOST_MEMORIES, agent=agent, only=is_statement)
    return Premortem(
        intent=intent_of(task),
        alike=None if agent and under_test(home) else sessions_like(task, earlier),
        rules=visible(home, [rule for rule in (*due.given, *due.later) if rule.kind != "strategy"]),
        strategies=_strategies(home, task, place),
        memories=[memory for memory, match in zip(recalled.results, recalled.matches, strict=True) if match.literal],
        usual=base_rates(earlier),
    )


def sessions_like(task: str, runs: Sequence[Run]) -> list[Run]:
    """The sessions that began with a request like the task: the most alike first, and of equals the latest.

    Two requests are alike as they stand, or once their own links and numbers are set aside.
    """
    task, requests = task[:RECORD_LIMIT], {run.id: run.prompts[0].text for run in runs}
    terms = features(task).terms
    literal = _likeness(terms, {id: features(t).terms for id, t in requests.items()}, min(SHARED, len(set(terms))))
    general = _likeness(general_terms(task), {id: general_terms(t) for id, t in requests.items()}, SHARED)
    likeness = {id: max(literal.get(id, 0), general.get(id, 0)) for id in requests}
    alike = [run for run in runs if likeness[run.id] >= ALIKE]
    return sorted(alike, key=lambda run: (likeness[run.id], run.session.ts), reverse=True)


def _likeness(terms: tuple[str, ...], requests: dict[str, tuple[str, ...]], needed: int) -> dict[str, float]:
    """The cosine with each request that has at least `needed` of the terms."""
    rarity = Rarity(list(requests.values()))
    wanted = rarity.vector(terms)
    return {id: dot(wanted, rarity.vector(own)) for id, own in requests.items() if len(set(own) & set(terms)) >= needed}


def _strategies(home: Home, task: str, project: str | None) -> list[str]:
    in_force = [
        {"kind": rule.kind, "text": rule.text, "rank": rule.rank}
        for rule in visible(home, home.rules.all())
        if rule.kind == "strategy" and rule.status in IN_FORCE and (not project or rule.scope in (GLOBAL, project))
    ]
    return [rule["text"] for rule in by_task(in_force, task, only=True)[:MOST_STRATEGIES]]
