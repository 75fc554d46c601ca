"""The audit, the profile, the pre-mortem, statistics and the export."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.insight.base_rates import BaseRates, Risk
    from limbic_tui.insight.claims import Claim, Finding, Report, Topic
    from limbic_tui.insight.course.runs import Run
    from limbic_tui.insight.export import Exported
    from limbic_tui.insight.premortem import Premortem
    from limbic_tui.insight.stats import Figures, Month, Spot, Stats
    from limbic_tui.insight.story import Story, Turning


def report_view(report: Report) -> Json:
    return {
        "title": report.title,
        "project": report.project,
        "sessions": report.sessions,
        "enough": report.enough,
        "note": report.note,
        "partial": report.partial,
        "findings": [_finding(finding) for finding in report.findings],
        "topics": [_topic(topic) for topic in report.topics],
    }


def premortem_view(premortem: Premortem) -> Json:
    return {
        "intent": premortem.intent,
        **_base_rates(premortem.usual),
        "strategies": premortem.strategies,
        "alike": [_earlier(run) for run in premortem.alike or ()],
        "rules": [{"id": rule.id, "text": rule.text} for rule in premortem.rules],
        "memories": [{"id": memory.id, "text": memory.text} for memory in premortem.memories],
    }


def story_view(story: Story, before: BaseRates) -> Json:
    return {
        "session": story.session,
        "project": story.project,
        "started": story.started,
        "intent": story.intent,
        "size": story.size,
        "steps": story.steps,
        "files": story.files,
        "other_files": story.other_files,
        "areas": story.areas,
        "steady": story.steady,
        "unneeded": story.unneeded,
        "ending": story.ending,
        "turned": _turning(story.turned) if story.turned else None,
        "moments": [_turning(moment) for moment in story.moments],
        "predicted": {"intent": story.intent, **_base_rates(before), "strategies": []},
    }


def stats_view(stats: Stats) -> Json:
    return {
        **_figures(stats),
        "project": stats.project,
        "sessions": stats.sessions,
        "labellers": stats.labellers,
        "partial": stats.partial,
        "months": [_month(month) for month in stats.months],
        "trouble": [_spot(spot) for spot in stats.trouble],
        "retyping": [
            {"text": each.text, "events": list(each.events), "said": list(each.said)} for each in stats.retyping
        ],
    }


def export_view(exported: Exported) -> Json:
    return {
        "text": exported.text,
        "tokens": exported.tokens,
        "rules": exported.rules,
        "left_out": exported.left_out,
        "on_trial": exported.on_trial,
        "withheld": exported.withheld,
        "file": exported.file,
    }


def _finding(finding: Finding) -> Json:
    return {"text": finding.text, "sessions": list(finding.sessions), "command": finding.command}


def _topic(topic: Topic) -> Json:
    return {
        "title": topic.title,
        "about": topic.about,
        "claims": [_claim(claim) for claim in topic.claims],
        "lines": list(topic.lines),
    }


def _claim(claim: Claim) -> Json:
    """The optional fields appear only where they hold something."""
    optional = {
        "note": claim.note,
        "interval": list(claim.interval) if claim.interval else None,
        "series": list(claim.series),
        "before": _claim(claim.before) if claim.before else None,
    }
    always = {
        "name": claim.name,
        "part": claim.part,
        "whole": claim.whole,
        "unit": claim.unit,
        "sessions": list(claim.sessions),
    }
    return always | {name: value for name, value in optional.items() if value}


def _earlier(run: Run) -> Json:
    return {
        "session": run.id,
        "started": run.session.ts,
        "request": run.prompts[0].text,
        "corrections": [event.text for event in run.corrections],
    }


def _base_rates(rates: BaseRates) -> Json:
    risks = [_risk(risk) for risk in rates.risks]
    return {"sessions": rates.sessions, "enough": bool(risks), "note": rates.note, "risks": risks}


def _risk(risk: Risk) -> Json:
    """`chance`, `basis` and `skill` are promised to scripts. The chance is the base rate, so its skill is 0."""
    rate = round(risk.seen.share, 3)
    return {
        "mode": risk.mode.name,
        "means": risk.mode.means,
        "chance": rate,
        "basis": "base rate",
        "base_rate": rate,
        "skill": 0.0,
        "part": risk.seen.part,
        "whole": risk.seen.whole,
        "sessions": list(risk.seen.sessions),
        "sign": risk.mode.sign,
        "prevention": risk.mode.prevention,
        "happened": risk.happened,
    }


def _turning(turning: Turning) -> Json:
    return {"ts": turning.ts, "kind": turning.kind, "words": turning.words}


def _figures(figures: Figures) -> Json:
    return {
        "prompts": figures.prompts,
        "retyped": figures.retyped,
        "retyped_rate": figures.retyped_rate,
        "corrective": figures.corrective,
        "correction_rate": figures.correction_rate,
        "lessons": figures.lessons,
        "repeats": figures.repeats,
        "repeat_rate": figures.repeat_rate,
        "accepts": figures.accepts,
        "clean_accepts": figures.clean_accepts,
        "clean_rate": figures.clean_rate,
        "tokens_injected": figures.tokens_injected,
    }


def _month(month: Month) -> Json:
    return {**_figures(month), "month": month.month}


def _spot(spot: Spot) -> Json:
    return {"where": spot.where, "corrections": spot.corrections, "events": list(spot.events)}
