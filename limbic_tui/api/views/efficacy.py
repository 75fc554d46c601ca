"""Each rule's holdout, and its offline test."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.measure.evaluate import Evaluated
    from limbic_tui.measure.graduate import Plan
    from limbic_tui.measure.results import (
        Arm,
        Efficacy,
        Flag,
        Interval,
        Offline,
        Point,
        Pooled,
        RuleEfficacy,
        Score,
        Tokens,
        Trend,
    )
    from limbic_tui.measure.retest import Retest
    from limbic_tui.model.rule import Rule


def efficacy_view(efficacy: Efficacy) -> Json:
    return {
        "rules": [_rule(rule) for rule in efficacy.rules],
        "pooled": _pooled(efficacy.pooled),
        "retest": list(efficacy.retest),
    }


def evaluation_view(evaluated: Evaluated) -> Json:
    return {"results": [_offline(result) for result in evaluated.results], "skipped": evaluated.skipped}


def graduation_view(plan: Plan, rule: Rule, notes: list[str], *, written: bool) -> Json:
    return {
        "id": rule.id,
        "status": rule.status,
        "file": str(plan.path),
        "diff": plan.diff,
        "notes": notes,
        "written": written,
    } | ({"usage": plan.usage} if plan.usage else {})


def retest_view(plan: Retest, *, written: bool) -> Json:
    return {"rules": [rule.id for rule in plan.rules], "diff": plan.diff, "notes": list(plan.notes), "written": written}


def _rule(rule: RuleEfficacy) -> Json:
    return {
        "id": rule.id,
        "text": rule.text,
        "status": rule.status,
        "level": rule.level,
        "revision": rule.revision,
        "share": rule.share,
        "verdict": rule.verdict,
        "summary": rule.summary,
        "next": rule.next,
        "actions": list(rule.actions),
        "given": _arm(rule.given),
        "held": _arm(rule.held),
        "interval": _interval(rule.interval),
        "evidence": [_point(point) for point in rule.evidence],
        "line": rule.line,
        "proved": rule.proved,
        "sessions_to_go": rule.sessions_to_go,
        "weeks_to_go": rule.weeks_to_go,
        "counted_by": rule.counted_by,
        "untested": _arm(rule.untested),
        "set_aside": {reason: list(ids) for reason, ids in rule.set_aside.items()},
        "flags": [_flag(flag) for flag in rule.flags],
        "trend": _trend(rule.trend),
        "tokens": _tokens(rule.tokens),
        "offline": _offline(rule.offline) if rule.offline else None,
    }


def _pooled(pooled: Pooled) -> Json:
    return {
        "verdict": pooled.verdict,
        "summary": pooled.summary,
        "rules": pooled.rules,
        "sessions": pooled.sessions,
        "given": _arm(pooled.given),
        "held": _arm(pooled.held),
        "interval": _interval(pooled.interval),
        "evidence": [_point(point) for point in pooled.evidence],
        "line": pooled.line,
        "proved": pooled.proved,
    }


def _arm(arm: Arm) -> Json:
    return {
        "sessions": arm.sessions,
        "missed": arm.missed,
        "attempted": arm.attempted,
        "session_ids": list(arm.session_ids),
        "missed_ids": list(arm.missed_ids),
        "attempted_ids": list(arm.attempted_ids),
    }


def _interval(interval: Interval) -> Json:
    return {"low": interval.low, "high": interval.high, "estimate": interval.estimate}


def _point(point: Point) -> Json:
    return {"ts": point.ts, "sessions": point.sessions, "evidence": point.evidence}


def _flag(flag: Flag) -> Json:
    return {"kind": flag.kind, "text": flag.text, "distrust": flag.distrust}


def _trend(trend: Trend) -> Json:
    return {"before": _arm(trend.before), "after": _arm(trend.after)}


def _tokens(tokens: Tokens) -> Json:
    return {"each": tokens.each, "total": tokens.total}


def _offline(offline: Offline) -> Json:
    return {
        "rule": offline.rule,
        "revision": offline.revision,
        "ts": offline.ts,
        "model": offline.model,
        "tasks": offline.tasks,
        "with_rule": _score(offline.with_rule),
        "without": _score(offline.without),
        "placebo": _score(offline.placebo),
        "judged_by": offline.judged_by,
        "summary": offline.summary,
    }


def _score(score: Score) -> Json:
    return {"passed": score.passed, "runs": score.runs}
