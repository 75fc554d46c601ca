"""Rules held against the history, the commits or a diff."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.measure.backtest import Backtest, Example
    from limbic_tui.measure.commits import Commits, Fault, Tally
    from limbic_tui.measure.curate import Addition, Curated, Line
    from limbic_tui.measure.firing.diff import Finding
    from limbic_tui.measure.retrodict import Covered, Retrodiction
    from limbic_tui.measure.review import Review
    from limbic_tui.model.event import Event


def backtest_view(backtest: Backtest) -> Json:
    return {
        "rule": backtest.rule,
        "checked": backtest.checked,
        "says": backtest.says,
        "summary": backtest.summary,
        "sessions": backtest.sessions,
        "applied": backtest.applied,
        "broken": backtest.broken,
        "blocked": backtest.blocked,
        "violations": backtest.violations,
        "times": backtest.times,
        "unread": backtest.unread,
        "examples": [_example(example) for example in backtest.examples],
        "flags": list(backtest.flags),
        "applied_ids": list(backtest.applied_ids),
        "broken_ids": list(backtest.broken_ids),
    }


def commits_view(commits: Commits) -> Json:
    return {
        "commits": commits.commits,
        "broken": commits.broken,
        "unread": commits.unread,
        "rules": [_tally(rule) for rule in commits.rules],
        "faults": [_fault(fault) for fault in commits.faults],
    }


def curation_view(curated: Curated) -> Json:
    return {
        "files": list(curated.files),
        "cut": list(curated.cut),
        "instructions": curated.instructions,
        "checked": curated.checked,
        "lines": [_line(line) for line in curated.lines],
        "additions": [_addition(addition) for addition in curated.additions],
        "proposed": list(curated.proposed),
    }


def opened_line_view(line: Line, steps: list[Example], prompts: list[Event]) -> Json:
    said = [{"id": event.id, "ts": event.ts, "session": event.session, "text": event.text} for event in prompts]
    return {**_line(line), "steps": [_example(step) for step in steps], "prompts": said}


def retrodiction_view(found: Retrodiction) -> Json:
    return {
        "online": found.online,
        "minimum": found.minimum,
        "prompts": found.prompts,
        "prompts_covered": found.prompts_covered,
        "corrections": found.corrections,
        "covered": found.covered,
        "rate": found.rate,
        "lessons": found.lessons,
        "lessons_covered": found.lessons_covered,
        "labellers": found.labellers,
        "matches": [_covered(match) for match in found.matches],
        "other_matches": [_covered(match) for match in found.other_matches],
        "partial": found.partial,
    }


def review_view(review: Review) -> Json:
    return {
        "findings": [finding_view(finding) for finding in review.findings],
        "files": review.files,
        "commits": review.commits,
        "checked": list(review.checked),
        "unchecked": list(review.unchecked),
        "warnings": list(review.warnings),
    }


def finding_view(finding: Finding) -> Json:
    return {
        "rule": finding.rule,
        "text": finding.text,
        "what": finding.what,
        "file": finding.file,
        "line": finding.line,
        "commit": finding.commit,
        "by": finding.by,
    }


def _example(example: Example) -> Json:
    return {
        "session": example.session,
        "ts": example.ts,
        "project": example.project,
        "what": example.what,
        "subagent": example.subagent,
        "times": example.times,
        "blocked": example.blocked,
    }


def _tally(tally: Tally) -> Json:
    return {
        "rule": tally.rule,
        "text": tally.text,
        "says": tally.says,
        "commits": tally.commits,
        "broken": tally.broken,
    }


def _fault(fault: Fault) -> Json:
    return {"rule": fault.rule, "session": fault.session, "ts": fault.ts, "project": fault.project, "what": fault.what}


def _line(line: Line) -> Json:
    written, tested = line.written, line.tested
    return {
        "place": written.place,
        "file": written.file,
        "line": written.line,
        "text": written.rule.text,
        "paths": list(written.paths),
        "check": written.rule.check,
        "applied": tested.applied,
        "broken": tested.broken,
        "times": tested.times,
        "violations": tested.violations,
        "flags": list(tested.flags),
        "broken_ids": list(tested.broken_ids),
        "example": tested.examples[0].what if tested.examples else "",
        "corrections": list(line.corrections),
        "covers": list(line.covers),
        "contradicts": list(line.contradicts),
        "escalate": line.escalate,
    }


def _addition(addition: Addition) -> Json:
    return {"rule": addition.rule, "text": addition.text, "said": addition.said}


def _covered(covered: Covered) -> Json:
    return {"event": covered.event, "text": covered.text, "rule": covered.rule, "evidence": list(covered.evidence)}
