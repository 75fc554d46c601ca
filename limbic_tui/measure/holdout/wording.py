"""Each verdict as one plain sentence, and the step that it calls for."""

from typing import NamedTuple

from limbic_tui.measure.holdout.evidence import WORTHWHILE
from limbic_tui.measure.holdout.trials import NOT_COUNTED, NOT_REPLAYED, Experiment, arm
from limbic_tui.measure.holdout.verdict import Judgement
from limbic_tui.measure.results import Action, Arm, Interval, Trend, change, check_name, effect
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import count

YEAR = 52  # weeks
ENDLESS = 2000  # sessions; more than most people have in two years


class Advice(NamedTuple):
    summary: str
    next: str
    actions: tuple[Action, ...] = ()


class Standing(NamedTuple):
    """Where a rule's test stands."""

    rule: Rule
    experiment: Experiment
    judgement: Judgement
    share: float
    untested: Arm
    trend: Trend
    undelivered: int  # sessions in its scope since it was accepted, if none of them was due it
    gone: bool  # in a retest: the mistake no longer comes up without the rule
    outdated: str  # the model in use, if the evidence is from another
    sessions_to_go: int | None
    weeks_to_go: float | None
    hooked: bool


def advise(standing: Standing) -> Advice:
    verdict = standing.judgement.verdict
    if verdict == "check":
        return _check(standing)
    if standing.rule.status == "graduated":
        return _graduated(standing)
    if verdict == "graduate":
        return _graduate(standing)
    if standing.rule.tested_since and (standing.gone or (verdict == "revise" and not standing.judgement.harms)):
        return _unneeded(standing)
    if verdict == "revise":
        return _revise(standing)
    advice = _undelivered(standing) or _keep(standing)
    if standing.hooked or "replay" in advice.actions:
        return advice
    step = "No session gets this rule until the hooks are installed: `limbic install --write` does that."
    return Advice(advice.summary, step, ("install", *(action for action in advice.actions if action != "install")))


def _attempts(sessions: Arm) -> str:
    """A clause on the stopped attempts, which show what the hook did and not what the agent learnt."""
    tried = f"{sessions.attempted:,} of {count(sessions.sessions, 'session')}"
    return f"; the agent still tried, and was stopped, in {tried}" if sessions.attempted else ""


def _given(judgement: Judgement) -> Arm:
    return arm(trial for trial in judgement.compared if not trial.held)


def _about(interval: Interval) -> str:
    return effect(interval) if interval.estimate is None else f"about {change(interval.estimate)} misses"


def _raise(rule: Rule) -> str:
    """The offer of the next level, where there is one."""
    if rule.level == "guard" or not check_name(rule):
        return ""
    return f"raise its level to {'remind' if rule.level == 'note' else 'guard'}"


def _retest(standing: Standing) -> str:
    return f"You now use {standing.outdated}: `limbic retest {standing.rule.id}` asks whether it still needs the rule."


def price_of_test(rule: Rule) -> str:
    """What a holdout of 0.2 gives up."""
    lost = "switching the guard off in" if rule.level == "guard" else "keeping the rule from"
    return f"by {lost} one session in five"


def _check(standing: Standing) -> Advice:
    flag, id = next(flag for flag in standing.judgement.flags if flag.distrust), standing.rule.id
    summary = f"The comparison cannot be trusted. {flag.text}".replace(". ", ": ", 1)
    if flag.kind == "leak":
        step = f"Take it out of that file and run `limbic retest {id}`, or leave it there with `limbic graduate {id}`."
        return Advice(summary, step, ("retest", "graduate"))
    if flag.kind == "twin":
        step = f"Keep only one of the two: `limbic reject` retires the other. Then run `limbic retest {id}`."
        return Advice(summary, step, ("retire", "retest"))
    if flag.kind == "balance":
        step = f"Run `limbic replay` in case sessions are missing. If that does not help, run `limbic retest {id}`."
        return Advice(summary, step, ("replay", "retest"))
    return Advice(summary, f"Start its test again with `limbic retest {id}`.", ("retest",))


def _graduated(standing: Standing) -> Advice:
    since, id = standing.untested, standing.rule.id
    counted = (
        f"the mistake has come up in {since.missed:,} of {count(since.sessions, 'session')} since{_attempts(since)}"
    )
    summary = f"This rule has moved to an instruction file, and {counted if since.sessions else 'its test has ended'}."
    if any(flag.kind == "unstated" for flag in standing.judgement.flags):
        step = f"Write it again with `limbic graduate {id}`, or retire it with `limbic retest {id} --retire`."
        return Advice(
            "No instruction file says this rule any more, so limbic injects it again.", step, ("graduate", "retire")
        )
    return Advice(summary, _retest(standing), ("retest",)) if standing.outdated else Advice(summary, "Nothing to do.")


def _graduate(standing: Standing) -> Advice:
    rule, judgement, given = standing.rule, standing.judgement, _given(standing.judgement)
    little = " a little" if judgement.interval.low >= WORTHWHILE else ""
    summary = f"This rule helps{little}: sessions with it have {_about(judgement.interval)}{_attempts(given)}."
    step = f"`limbic graduate {rule.id}` shows how it would go into your instruction file."
    if rule.level == "remind":
        step += " Its reminder stays on."
    actions: tuple[Action, ...] = ("graduate",)
    if (higher := _raise(rule)) and given.missed:
        step, actions = f"{step} Some misses remain, so you could also {higher}.", (*actions, "raise")
    if standing.outdated:
        step, actions = f"{step} {_retest(standing)}", (*actions, "retest")
    return Advice(summary, step, actions)


def _unneeded(standing: Standing) -> Advice:
    held = [trial.missed for trial in standing.judgement.compared if trial.held]
    why = f"without it, the mistake came up in {sum(held):,} of {count(len(held), 'session')}"
    step = f"Retire it with `limbic retest {standing.rule.id} --retire`."
    if standing.gone:
        return Advice(f"This rule is no longer needed: {why}.", step, ("retire",))
    summary = "This rule no longer does enough: it cuts the mistake by less than a fifth, if at all."
    return Advice(summary, f"{step} If the mistake still matters, reword it.", ("retire", "reword"))


def _revise(standing: Standing) -> Advice:
    judgement, higher = standing.judgement, _raise(standing.rule)
    stopped = _given(judgement).attempted
    if judgement.harms:
        summary = f"This rule harms: sessions with it have {_about(judgement.interval)}."
    elif stopped and standing.rule.level == "guard":
        summary = f"The agent tries about as often as ever, and the guard stopped it in {count(stopped, 'session')}."
    else:
        tried = _attempts(_given(judgement))
        summary = f"This rule does too little: it cuts the mistake by less than a fifth, if at all{tried}."
    if higher:
        return Advice(summary, f"Reword it, or {higher}. Either starts a new test.", ("reword", "raise", "retire"))
    return Advice(summary, "Reword it, which starts a new test, or retire it.", ("reword", "retire"))


def _undelivered(standing: Standing) -> Advice | None:
    found = standing.experiment
    if found.trials:
        return None
    if waiting := sum(len(found.set_aside.get(reason, ())) for reason in (NOT_REPLAYED, NOT_COUNTED)):
        summary = f"Not known yet: {count(waiting, 'session')} had this rule due, and none has been counted."
        return Advice(summary, "Run `limbic replay`.", ("replay",))
    if standing.undelivered:
        summary = f"Accepted but not delivered: {count(standing.undelivered, 'session')} since then went without it."
        step = "`limbic doctor` says whether the hooks run, and `limbic brief` whether the rule fits the budget."
        return Advice(summary, step, ("install",))
    return None


def _keep(standing: Standing) -> Advice:
    id, sessions, weeks = standing.rule.id, standing.sessions_to_go, standing.weeks_to_go
    if sessions is None:
        summary = f"This rule is never held out, so nothing can show whether it helps{_attempts(standing.untested)}."
        step = f"Nothing to do. `limbic accept {id} --holdout 0.2` would test it, {price_of_test(standing.rule)}."
        return Advice(summary, step, ("holdout",))
    if sessions >= ENDLESS if weeks is None else weeks > YEAR:
        long = "years" if weeks is None or weeks > 2 * YEAR else "more than a year"
        many = "thousands" if sessions >= ENDLESS else f"about {sessions:,}"
        faster = "" if check_name(standing.rule) else " A check would see more misses, and answer sooner."
        step = f"`limbic efficacy --stop {id}` ends the test and gives the rule to every session.{faster}"
        return Advice(f"Not known: an answer would take {many} more sessions, which is {long}.", step, ("stop",))
    wait = "" if weeks is None else f", or {count(max(round(weeks), 1), 'week')} at this pace"
    lead = "Not known yet" if standing.experiment.trials else "Not delivered to a session yet"
    return Advice(
        f"{lead}: an answer may take about {count(sessions, 'more session')}{wait}.", "Keep working as usual."
    )


def pooled_summary(judgement: Judgement) -> str:
    if not judgement.compared:
        return "No session has been compared yet."
    if judgement.verdict == "check":
        flag = next(flag for flag in judgement.flags if flag.distrust)
        return f"The rules have no answer together. {flag.text}"
    if judgement.verdict == "graduate":
        return f"Together the rules help: sessions with them have {_about(judgement.interval)}."
    if judgement.harms:
        return f"Together the rules harm: sessions with them have {_about(judgement.interval)}."
    if judgement.verdict == "revise":
        return "Together the rules cut their mistakes by less than a fifth, if at all."
    return "Whether the rules help, taken together, is not known yet."
