"""Tests rules today, on old tasks. The result stands beside the holdout and never changes a verdict."""

from itertools import zip_longest

from msgspec import Struct

from limbic_tui.decide.rules import find
from limbic_tui.measure.backtest import count_new_checks
from limbic_tui.measure.efficacy import OFFLINE
from limbic_tui.measure.holdout import offline
from limbic_tui.measure.results import Offline, check_name
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.oracle.asking import Oracle
from limbic_tui.store.home import Home

MAX_RUNS = 100  # far more than any cap would pay for
NO_TASKS = "there is no old task in which its mistake could come up"
UNFINISHED = "no task was answered in all three arms"


class Evaluated(Struct, frozen=True):
    results: list[Offline]
    skipped: dict[str, str]  # the reason, by rule


def evaluate(home: Home, oracle: Oracle, rule_id: str | None = None, runs: int = 1) -> Evaluated:
    """Runs the offline test of one rule of any status, or of all that are accepted. A dry run stores nothing."""
    if not 1 <= runs <= MAX_RUNS:
        raise LimbicError(f"The number of runs must be from 1 to {MAX_RUNS}.")
    accepted = (rule for rule in home.rules.all() if rule.binds and rule.status == "accepted" and rule.kind != "fact")
    rules = [find(home, rule_id)] if rule_id else list(accepted)
    count_new_checks(home, oracle.progress)
    work = [[(rule, task) for task in _tasks(home, rule)] for rule in rules]
    tallies: dict[str, list[offline.Tally]] = {rule.id: [] for rule in rules}
    # A task of each rule in turn, so that a cap leaves every rule with fewer runs and none with nothing.
    for run in range(runs):
        for rule, task in (pair for turn in zip_longest(*work) for pair in turn if pair):
            tallies[rule.id] += _run(oracle, rule, task, run)
    results = [_result(home, oracle, rule, tallies[rule.id]) for rule in rules if tallies[rule.id]]
    if results and not oracle.dry_run:
        with home.lock():
            home.save(OFFLINE, home.load(OFFLINE, dict[str, Offline], {}) | {result.rule: result for result in results})
    reasons = {rule.id: UNFINISHED if tasks else NO_TASKS for rule, tasks in zip(rules, work, strict=True)}
    return Evaluated(results, {id: reason for id, reason in reasons.items() if not tallies[id]})


def drop_orphaned_results(home: Home) -> None:
    """Removes the results of rules that are gone, since a rule's id is made of its first words."""
    if stored := home.load(OFFLINE, dict[str, Offline], {}):
        alive = home.rules.ids()
        home.save(OFFLINE, {id: result for id, result in stored.items() if id.lower() in alive})


def _tasks(home: Home, rule: Rule) -> list[Event]:
    check = check_name(rule)
    seen = [o for o in home.ledger.all(Outcome) if o.check == check and rule.scope in (GLOBAL, o.project)]
    return offline.tasks(rule, home.ledger.all(Event), seen)


def _run(oracle: Oracle, rule: Rule, task: Event, run: int) -> list[offline.Tally]:
    """Nothing, unless all arms were answered and scored: the arms must be compared on the same tasks."""
    items = offline.attempts(rule, task, run)
    answers = oracle.ask(offline.ATTEMPT, items)
    if len(answers) < len(items):
        return []
    if rule.check and check_name(rule):
        broken = {id: offline.breaks(rule.check, task, answer) for id, answer in answers.items()}
    else:
        rulings = oracle.ask(offline.JUDGE, offline.for_judge(rule, task, answers))
        broken = {id: ruling.broken for id, ruling in rulings.items()}
    if len(broken) < len(items):
        return []
    return [offline.Tally(task.id, tuple(not broken[item.id] for item in items))]


def _result(home: Home, oracle: Oracle, rule: Rule, tallies: list[offline.Tally]) -> Offline:
    with_rule, without, placebo = offline.scores(tallies)
    return Offline(
        rule=rule.id,
        revision=rule.revision,
        ts=home.stamp(),
        model=oracle.model,
        tasks=len({tally.task for tally in tallies}),
        with_rule=with_rule,
        without=without,
        placebo=placebo,
        judged_by="check" if check_name(rule) else "judge",
        summary=offline.summary(tallies, oracle.model),
    )
