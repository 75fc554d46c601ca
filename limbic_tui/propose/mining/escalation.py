"""The miner for rules that are delivered and still broken: each comes back with its next level."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from limbic_tui.checks.language import breakable
from limbic_tui.core.step import Step
from limbic_tui.model.candidate import Candidate
from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import Level, Rule
from limbic_tui.model.text import count
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.derive.corrected import check_from_step
from limbic_tui.propose.derive.trials import fires_nearly_everywhere
from limbic_tui.text.match import misplaced
from limbic_tui.text.remarks import remark

MINER = "escalation"
SESSIONS = 2  # with a miss, since one may be chance or habit. One correction is enough: it answers what the agent did
LEAST_SHARE = 0.1  # of the sessions that got the rule; one that holds in nine of ten needs no more force
RANK = 0.85  # the person has accepted this lesson already, so it goes above nearly every new one
_EFFECT = {"remind": "A reminder repeats it at the step that it governs.", "guard": "A guard stops that step."}


def escalations(
    rules: Iterable[Rule],
    missed: Mapping[str, Sequence[Event]],
    exposures: Iterable[Exposure],
    outcomes: Iterable[Outcome],
) -> list[Candidate]:
    """`missed` holds the prompts that gave each rule again. Only sessions that were given this revision count."""
    given: dict[tuple[str, str], dict[str, Exposure]] = defaultdict(dict)
    for exposure in exposures:
        if exposure.arm != "held":
            given[exposure.rule, exposure.revision][exposure.session] = exposure
    exposed = {session for sessions in given.values() for session in sessions}
    fired = _firings(each for each in outcomes if each.applied and each.session in exposed)
    found = []
    for rule in (rule for rule in rules if rule.id in missed and rule.level != "guard"):
        sessions = given[rule.id, rule.revision]
        said = [e for e in missed[rule.id] if e.session in sessions or rule.status == "graduated"]
        seen = {id for id, exposure in sessions.items() if fired.get((id, exposure.check), "") >= exposure.ts}
        broken = seen | {event.session for event in said}
        corrected = any(event.label in MAY_TEACH for event in said)
        if (corrected or len(broken) >= SESSIONS) and len(broken) >= LEAST_SHARE * len(sessions):
            found += _next_level(rule, said, len(broken), len(broken | sessions.keys()))
    return found


def _firings(applied: Iterable[Outcome]) -> dict[tuple[str, str], str]:
    """When each check last fired in each session. One that fires nearly everywhere is no ground for more force."""
    by_check: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in applied:
        by_check[outcome.check].append(outcome)
    fired: dict[tuple[str, str], str] = {}
    for outcomes in by_check.values():
        broken = {(each.session, each.check): each.last for each in outcomes if each.broken}
        fired |= {} if fires_nearly_everywhere(len(outcomes), len(broken)) else broken
    return fired


def _next_level(rule: Rule, said: Sequence[Event], broken: int, given: int) -> list[Candidate]:
    """Nothing, where no check can say when the rule applies."""
    pointed = [event for event in said if misplaced(remark(event), rule)]
    check = rule.check or check_from(rule.text) or next(filter(None, map(_from_step, (*pointed, *said))), None)
    # Where the person pointed at the very edit, a reminder would only say again what was just ignored.
    level: Level = "guard" if breakable(check) and (pointed or rule.level == "remind") else "remind"
    if check is None or level == rule.level:
        return []
    how = "broken" if all(event.label in MAY_TEACH for event in said) else "broken or typed again"
    advice = f"Delivered, and still {how} in {broken:,} of {count(given, 'session')}. {_EFFECT[level]}"
    return [
        Candidate(
            text=rule.text, evidence=tuple(said), rank=RANK, origin=MINER, scope=rule.scope, kind=rule.kind,
            level=level, check=check, advice=advice, replaces=rule.id,
        )
    ]  # fmt: skip


def _from_step(event: Event) -> dict[str, Any] | None:
    verb, _, what = event.step.partition(" ")
    if "…" in what or verb not in ("edited", "ran"):
        return None
    return check_from_step(Step("edit", path=what) if verb == "edited" else Step("command", command=what), event.text)
