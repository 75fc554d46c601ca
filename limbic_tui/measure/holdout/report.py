"""Everything that is shown of a rule's test, and of all tests together."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from limbic_tui.measure.holdout import flags, forecast
from limbic_tui.measure.holdout.evidence import HELPS_LINE
from limbic_tui.measure.holdout.trials import Experiment, Records, Trial, arm, experiment, observed
from limbic_tui.measure.holdout.verdict import judge
from limbic_tui.measure.holdout.wording import Standing, advise, pooled_summary
from limbic_tui.measure.results import (
    Efficacy,
    Flag,
    Offline,
    Pooled,
    RuleEfficacy,
    Tokens,
    Trend,
    check_name,
    tokens_of,
)
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.model.text import CHARS_PER_TOKEN, count

TREND = 100  # sessions before a test; older ones say little about it
_URGENCY = ("graduate", "revise", "check", "keep")


class Setting(NamedTuple):
    """What holds for a rule now, and is not in the ledger."""

    share: float = 0.0
    stated: str | None = None  # a file that says the rule; "" if none does, None if the files are out of reach
    offline: Offline | None = None
    hooked: bool = True  # some agent has the hooks


def report(rules: Sequence[Rule], records: Records, settings: Mapping[str, Setting], now: datetime) -> Efficacy:
    """A row for each rule in force. Dropped and reworded ones count in the pool, or it would hold only lucky ones."""
    experiments = {rule.id: experiment(rule, records) for rule in rules}
    rows = [
        _row(rule, experiments[rule.id], records, settings.get(rule.id, Setting()), now) for rule in rules if rule.binds
    ]
    rows.sort(key=lambda r: (r.status != "accepted", _URGENCY.index(r.verdict), -r.held.sessions, r.id))
    retest = tuple(row.id for row in rows if "retest" in row.actions and row.verdict != "check")
    return Efficacy(rows, _pooled(list(experiments.values())), retest)


def _row(rule: Rule, found: Experiment, records: Records, setting: Setting, now: datetime) -> RuleEfficacy:
    standing = _standing(rule, found, records, setting, now)
    judgement, advice = standing.judgement, advise(standing)
    spent = round(sum(found.chars) / CHARS_PER_TOKEN)
    return RuleEfficacy(
        id=rule.id,
        text=rule.text,
        status=rule.status,
        level=rule.level,
        revision=rule.revision,
        share=standing.share,
        verdict="revise" if standing.gone else judgement.verdict,
        summary=advice.summary,
        next=advice.next,
        actions=advice.actions,
        given=arm(trial for trial in found.trials if not trial.held),
        held=arm(trial for trial in found.trials if trial.held),
        interval=judgement.interval,
        evidence=judgement.points,
        line=HELPS_LINE,
        proved=judgement.proved,
        sessions_to_go=standing.sessions_to_go,
        weeks_to_go=standing.weeks_to_go,
        counted_by=_counted_by(rule, found),
        untested=standing.untested,
        set_aside=found.set_aside,
        flags=judgement.flags,
        trend=standing.trend,
        tokens=Tokens(round(spent / len(found.chars)) if found.chars else tokens_of(rule), spent),
        offline=setting.offline,
    )


def _trend(rule: Rule, found: Experiment, history: Sequence[Trial]) -> Trend:
    began = found.trials[0].ts if found.trials else max(rule.decided, rule.tested_since)
    tried = {trial.session for trial in found.trials}  # a session starts a moment before its rules are drawn
    before = [trial for trial in history if trial.ts < began and trial.session not in tried]
    return Trend(arm(before[-TREND:]), arm(trial for trial in history if trial.ts >= began or trial.session in tried))


def _standing(rule: Rule, found: Experiment, records: Records, setting: Setting, now: datetime) -> Standing:
    history, sessions = observed(rule, records, found.corrections_only), records.in_scope(rule)
    trend, graduated = _trend(rule, found, history), rule.status == "graduated"
    judgement = judge(found.trials, _flags(rule, found.trials, records, setting))
    undecided = judgement.verdict == "keep" and not graduated
    gone = undecided and bool(rule.tested_since) and forecast.gone(judgement.compared, _unruled(rule, found, history))
    to_go = weeks = None
    if undecided and setting.share and not gone:
        to_go = forecast.sessions_to_go(judgement.compared, judgement.evidence, setting.share, trend.before)
        # Sessions of an agent without hooks add nothing, so the test's own pace is the better guide once it has one.
        starts = [t.ts for t in found.trials] if len(found.trials) >= flags.RECENT else [s.ts for s in sessions]
        weeks = round(to_go / pace, 1) if (pace := forecast.weekly_pace(starts, now)) else None
    untested = (t for t in history if t.ts >= rule.decided) if graduated else (t for t in found.trials if not t.share)
    ever_due = bool(records.exposures.get(rule.id)) or not rule.decided
    return Standing(
        rule=rule,
        experiment=found,
        judgement=judgement,
        share=0.0 if graduated else setting.share,
        untested=arm(untested),
        trend=trend,
        undelivered=0 if ever_due else sum(session.ts >= rule.decided for session in sessions),
        gone=gone,
        outdated=_new_model(rule, judgement.compared, sessions),
        sessions_to_go=to_go,
        weeks_to_go=weeks,
        hooked=setting.hooked,
    )


def _unruled(rule: Rule, found: Experiment, history: Sequence[Trial]) -> list[Trial]:
    """Sessions that show how common the mistake once was: those held out of earlier tests, or else before the rule."""
    held = [trial for trial in found.earlier if trial.held]
    return held if any(trial.missed for trial in held) else [t for t in history if t.ts < rule.created][-TREND:]


def _new_model(rule: Rule, compared: Sequence[Trial], sessions: Sequence[Session]) -> str:
    """The model in use, if the rule was tested on another, or decided on untested while another was in use."""
    then = [session.model for session in sessions if session.ts < rule.decided][-flags.RECENT :]
    old = flags.commonest([trial.model for trial in compared] or then)
    new = flags.commonest([session.model for session in sessions[-flags.RECENT :]])
    return new if old and new != old else ""


def _flags(rule: Rule, trials: Sequence[Trial], records: Records, setting: Setting) -> Iterator[Flag]:
    testing = rule.status == "accepted" and setting.share > 0
    if rule.status == "graduated" and setting.stated == "":
        yield Flag("unstated", "No instruction file says this rule any more.")
    drawn = [trial for trial in trials if trial.share]
    yield from flags.leak(drawn, (setting.stated or "") if testing and rule.level == "note" else "")
    if rule.level != "note" and testing and setting.stated:
        yield Flag("leak", f"{setting.stated} says the same, so this measures only what the level {rule.level} adds.")
    yield from flags.changes(trials, records.labellers, bool(check_name(rule)))
    sessions = [records.sessions[trial.session] for trial in trials]
    yield from flags.instructions(trials, [f"{session.agent} {session.project}" for session in sessions])


def _counted_by(rule: Rule, found: Experiment) -> str:
    said = "your corrections" if found.corrections_only or rule.kind == "strategy" else "your retyping"
    if not check_name(rule):
        return f"{said} alone, in both arms"
    misses, again = sum(trial.missed for trial in found.trials), sum(trial.corrected for trial in found.trials)
    spoken = f"; you spoke up in {again:,} of {count(misses, 'miss', 'misses')}" if misses else ""
    return f"the rule's check and {said}, in both arms{spoken}"


def _leaked(test: Sequence[Trial]) -> bool:
    return any(flag.distrust for flag in flags.leak(test, ""))


def _pooled(experiments: Sequence[Experiment]) -> Pooled:
    """Tests that leaked are left out: they would make the other rules look useless."""
    tests = [
        [trial for test in (found.earlier, found.trials) if not _leaked(test) for trial in test if trial.compared]
        for found in experiments
    ]
    judgement = judge(trial for test in tests for trial in test)
    return Pooled(
        verdict=judgement.verdict,
        summary=pooled_summary(judgement),
        rules=sum(map(bool, tests)),
        sessions=len(judgement.evidence.helps),
        given=arm(trial for trial in judgement.compared if not trial.held),
        held=arm(trial for trial in judgement.compared if trial.held),
        interval=judgement.interval,
        evidence=judgement.points,
        line=HELPS_LINE,
        proved=judgement.proved,
    )
