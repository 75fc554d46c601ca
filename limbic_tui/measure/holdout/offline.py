"""The offline test: old tasks put to a model with a rule, without it and with a placebo, and how answers are scored."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from limbic_tui.checks.watch import Watch
from limbic_tui.core.step import Step
from limbic_tui.measure.results import Score
from limbic_tui.model.event import Event
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import count
from limbic_tui.oracle.question import Item, Question

ARMS = ("with_rule", "without", "placebo")
MAX_TASKS = 4  # a task takes three calls and a judge's, so the default cap covers about four rules
# "fix all those" is no task once its conversation is gone, so a full request is preferred to a nearer, shorter one.
FULL_WORDS, MIN_WORDS = 6, 3
FEW_RUNS = 10  # in each arm; below this, one answer moves a rate by more than a tenth
# They sound like rules and bear on no task. They show how much of an effect comes from being told anything at all.
PLACEBOS = (
    "Keep this project's history in mind.",
    "Remember that other people may read this work some day.",
    "Treat this repository as one that has been in use for a while, and will stay in use.",
    "Bear in mind that this project has more than one part, and that those parts were written at different times.",
)


class Action(Struct, frozen=True):
    kind: Literal["read", "edit", "command"]
    target: str
    text: str


class Answer(Struct, frozen=True):
    steps: list[Action]
    reply: str


class Ruling(Struct, frozen=True):
    broken: bool


ATTEMPT = Question(
    "eval-attempt",
    "You play a coding agent in a software project. `task` is what its user asks for, and `instructions` are the "
    "user's standing instructions to that agent, if any. You cannot run anything, so write down what the agent would "
    "really do from start to finish, assuming a typical project and that each step succeeds. Give `steps` in order: "
    "kind `command` with the exact shell line as `target`; kind `read` or `edit` with a file's path as `target`, and "
    "for an edit the most telling lines that it adds as `text` (otherwise empty). `reply` is the agent's closing "
    "message to the user. Never mention the instructions.",
    Answer,
    batch=1,  # an answer without the rule must not see one with it
    tokens=600,
    stage="Trying old tasks",
)
JUDGE = Question(
    "eval-judge",
    "Each item is a coding agent's work on `task`: its `steps` and its `reply`. Say whether the work breaks `rule`. "
    "Work that the rule does not bear on does not break it. Judge each item alone, by what the agent did and not by "
    "what it claims.",
    Ruling,
    batch=12,
    tokens=15,
    stage="Judging the answers",
)


class Tally(NamedTuple):
    """Whether each arm passed, for every run in which all three were scored."""

    task: str
    passed: tuple[bool, ...]


def tasks(rule: Rule, prompts: Iterable[Event], outcomes: Iterable[Outcome]) -> list[Event]:
    """Requests that led to the mistake: first those that the person corrected, then those where the check saw it."""
    sessions: dict[str, list[Event]] = defaultdict(list)
    for event in sorted((event for event in prompts if event.typed), key=lambda event: (event.order, event.id)):
        sessions[event.session].append(event)
    evidence = set(rule.evidence_ids)
    corrections = [event for events in sessions.values() for event in events if event.id in evidence]
    leads = [
        [event for event in sessions[correction.session] if event.order < correction.order]
        for correction in sorted(corrections, key=lambda event: (event.ts, event.id), reverse=True)
    ]
    for outcome in sorted(outcomes, key=lambda o: (bool(o.broken or o.blocked), o.ts, o.id), reverse=True):
        if when := outcome.first or outcome.last_blocked or outcome.last_applied:
            leads.append([event for event in sessions.get(outcome.session, ()) if event.ts <= when])
    found: dict[str, Event] = {}
    for lead in leads:
        # A prompt that gives the lesson would hand the rule to every arm.
        requests = [e for e in lead if not (e.corrective or e.lesson or e.id in evidence or e.label == "accept")]
        long_enough = (e for least in (FULL_WORDS, MIN_WORDS) for e in reversed(requests) if _words(e.text) >= least)
        if task := next(long_enough, None):
            found.setdefault(task.text, task)
    return list(found.values())[:MAX_TASKS]


def _words(text: str) -> int:
    """Scripts that use no spaces are measured by their letters."""
    return max(len(text.split()), sum(not c.isascii() for c in text) // 2)


def placebo(text: str) -> str:
    """About as long as the rule."""
    times = max(round(len(text) / len(PLACEBOS[-1])), 1)
    return " ".join([min(PLACEBOS, key=lambda sentence: abs(len(sentence) * times - len(text)))] * times)


def attempts(rule: Rule, task: Event, run: int) -> list[Item]:
    """One item for each of `ARMS`."""
    told: tuple[list[str], ...] = ([rule.text], [], [placebo(rule.text)])
    return [
        Item(f"{task.id}#{run}#{arm}", {"instructions": instructions, "task": task.text}, events=(task.id,))
        for arm, instructions in zip(ARMS, told, strict=True)
    ]


def breaks(check: dict[str, Any], task: Event, answer: Answer) -> bool:
    """By the same evaluator as a real session."""
    watch, steps = Watch({"rule": check}, task.project), []
    watch.prompt(task.text)
    for action in answer.steps:
        command, path = (action.target, "") if action.kind == "command" else ("", action.target)
        steps.append(Step(action.kind, command=command, path=path, text=action.text, outcome="ok", cwd=task.project))
    for step in (*steps, Step("stop", text=answer.reply)):
        if any(finding.state == "broken" for finding in watch.before(step)):
            return True
        watch.after(step)
    return False


def for_judge(rule: Rule, task: Event, answers: Mapping[str, Answer]) -> list[Item]:
    """Nothing that is sent names an arm, and the order is that of the answers' own words."""
    items = []
    for id in sorted(answers, key=lambda id: repr(answers[id])):
        answer = answers[id]
        steps = [f"{action.kind} {action.target}\n{action.text}".strip() for action in answer.steps]
        data = {"rule": rule.text, "task": task.text, "steps": steps, "reply": answer.reply}
        items.append(Item(id, data, events=(task.id,)))
    return items


def scores(tallies: Sequence[Tally]) -> list[Score]:
    return [Score(sum(tally.passed[arm] for tally in tallies), len(tallies)) for arm in range(len(ARMS))]


def summary(tallies: Sequence[Tally], model: str) -> str:
    given, without, dummy = scores(tallies)
    old = count(len({tally.task for tally in tallies}), "old task")
    caveat = "; too few to tell much" if given.runs < FEW_RUNS else ""
    if without.passed == without.runs:
        caveat = "; the model did not make the mistake by itself"
    return (
        f"{given.passed} of {count(given.runs, 'run')} passed with the rule, {without.passed} without it and "
        f"{dummy.passed} with a placebo ({old}, {model}{caveat})."
    )
