"""Which sessions count for a rule, and which of them had a miss.

Nothing here may treat the arms differently, or choose sessions by something that a rule can change. So a session counts
whether or not the check applied in it, and a stop that the person marked as wrong stays an attempt: a held-out session
has no stops to mark.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from limbic_tui.core.hook_files.session import TWIN
from limbic_tui.measure.holdout.evidence import Draw
from limbic_tui.measure.results import Arm, check_name
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.session import Session

FORK = "forked from another session"
REWORDED = "began under an earlier revision"
NOT_REPLAYED = "not replayed yet"
NOT_COUNTED = "not counted by the check"


class Trial(NamedTuple):
    """A session as it counts for one rule."""

    ts: str
    session: str
    share: float = 0.0
    held: bool = False
    missed: bool = False
    attempted: bool = False
    corrected: bool = False  # the person gave the rule again, as a correction or not
    leaked: str = ""  # a file, or a twin of the rule, that gave the rule to the session whatever its arm
    model: str = ""
    instructions: str = ""

    @property
    def compared(self) -> bool:
        """A coin chose its arm. A leak does not take it out, since a miss can itself cause one."""
        return 0 < self.share < 1

    @property
    def draw(self) -> Draw:
        return Draw(self.share, self.held, self.missed)


class Records:
    """What the ledger knows of sessions, indexed. No answer depends on the order in which the records are given.

    `repeats` has the prompts that give each rule. `corrections` takes its place in a test that began in format 1.
    """

    def __init__(
        self,
        sessions: Iterable[Session],
        exposures: Iterable[Exposure],
        outcomes: Iterable[Outcome],
        stops: Iterable[Stop] = (),
        repeats: Mapping[str, Sequence[Event]] | None = None,
        labellers: Mapping[str, frozenset[str]] | None = None,
        corrections: Mapping[str, Sequence[Event]] | None = None,
    ) -> None:
        self.sessions = {session.id: session for session in sorted(sessions, key=lambda s: (s.ts, s.id))}
        self.outcomes = {(outcome.session, outcome.check): outcome for outcome in outcomes}
        self.stopped = {(stop.session, stop.rule, stop.revision) for stop in stops}
        self.labellers = labellers or {}
        self.exposures: dict[str, list[Exposure]] = defaultdict(list)
        for exposure in sorted(exposures, key=lambda e: (e.ts, e.session, e.id)):
            self.exposures[exposure.rule].append(exposure)
        self._repeats = {rule: _last_said(events) for rule, events in (repeats or {}).items()}
        self._corrections = {rule: _last_said(events) for rule, events in (corrections or {}).items()}

    def said_again(self, rule: Rule, corrections_only: bool) -> Mapping[str, str]:
        """By session, when the person last gave the rule's instruction."""
        repeats = self._repeats.get(rule.id, {})
        return self._corrections.get(rule.id, repeats) if corrections_only else repeats

    def in_scope(self, rule: Rule) -> list[Session]:
        return [s for s in self.sessions.values() if rule.scope in (GLOBAL, s.project) and not s.parent]


def _last_said(events: Iterable[Event]) -> dict[str, str]:
    return {event.session: event.ts for event in sorted(events, key=lambda event: event.ts)}


class Experiment(NamedTuple):
    """`trials` belong to the rule's present test, and `earlier` to its other revisions and to before a retest."""

    trials: list[Trial]
    earlier: list[Trial]
    set_aside: dict[str, tuple[str, ...]]
    chars: list[int]  # injected into each session that got this revision
    corrections_only: bool = False  # the present test began in format 1, and keeps the outcome that it began with


def experiment(rule: Rule, records: Records) -> Experiment:
    aside: dict[str, list[str]] = defaultdict(list)
    revision, since, check = rule.revision, rule.tested_since, check_name(rule)
    exposures = records.exposures.get(rule.id, ())
    # A test is known by its revision, and by whether it is the one since the last retest.
    old_tests = {(each.revision, each.ts >= since) for each in exposures if not each.counts_retyping}
    found = Experiment([], [], {}, [], corrections_only=(revision, True) in old_tests)
    seen: dict[str, set[str]] = defaultdict(set)
    for exposure in exposures:
        revisions = seen[exposure.session]
        if exposure.revision in revisions:  # the same session, recorded on two machines
            continue
        if rule.status == "graduated" and not exposure.share and exposure.ts >= rule.decided:
            continue  # its test has ended
        same = exposure.revision == revision
        said = records.said_again(rule, (exposure.revision, exposure.ts >= since) in old_tests).get(exposure.session)
        trial = REWORDED if revisions else _trial(exposure, check if same else exposure.check, said, records)
        revisions.add(exposure.revision)
        if not same or exposure.ts < since:
            found.earlier.extend([trial] if isinstance(trial, Trial) else [])
            continue
        found.chars.extend([exposure.chars] if exposure.chars else [])
        if isinstance(trial, Trial):
            found.trials.append(trial)
        else:
            aside[trial].append(exposure.session)
    return found._replace(set_aside={reason: tuple(ids) for reason, ids in sorted(aside.items())})


def _trial(exposure: Exposure, check: str, said: str | None, records: Records) -> Trial | str:
    """The trial, or the reason why there is none. `said` is when the person last gave the rule in the session."""
    session = records.sessions.get(exposure.session)
    if exposure.arm == "neither" or (session and session.parent):
        return FORK
    # A rule that was there from the start governs the whole session, whatever the transcript's clock says.
    start = exposure.ts if exposure.late else ""
    if not session or session.ended < start:
        return NOT_REPLAYED
    outcome = records.outcomes.get((session.id, check))
    if check and not outcome:
        return NOT_COUNTED
    broken = bool(outcome and outcome.broken and outcome.last >= start)
    attempted = bool(outcome and outcome.blocked and outcome.last_blocked >= start)
    attempted |= (session.id, exposure.rule, exposure.revision) in records.stopped
    corrected = said is not None and said >= start
    return Trial(
        ts=exposure.ts,
        session=session.id,
        share=exposure.share,
        held=exposure.arm == "held",
        # A reminder works by pausing a step, so what counts is what the agent did next. A guard leaves it no choice.
        missed=broken or corrected or (attempted and exposure.level != "remind"),
        attempted=attempted,
        corrected=corrected,
        # A file says what a note says. It does not remind or guard, so those levels are still measured on top of it.
        leaked=exposure.stated if exposure.level == "note" or exposure.stated.startswith(TWIN) else "",
        model=session.model or exposure.model,
        instructions=exposure.instructions,
    )


def observed(rule: Rule, records: Records, corrections_only: bool = False) -> list[Trial]:
    """Every session in the rule's scope whose outcome is known, with no regard to exposures. These prove nothing."""
    check, said, trials = check_name(rule), records.said_again(rule, corrections_only), []
    for session in records.in_scope(rule):
        outcome = records.outcomes.get((session.id, check))
        if outcome or not check:
            corrected = session.id in said
            attempted = bool(outcome and outcome.blocked)
            missed = corrected or bool(outcome and outcome.broken) or (attempted and rule.level != "remind")
            trials.append(
                Trial(
                    session.ts, session.id, missed=missed, attempted=attempted, corrected=corrected, model=session.model
                )
            )
    return trials


def arm(trials: Iterable[Trial]) -> Arm:
    listed = list(trials)
    missed = tuple(trial.session for trial in listed if trial.missed)
    attempted = tuple(trial.session for trial in listed if trial.attempted)
    return Arm(len(listed), len(missed), len(attempted), tuple(trial.session for trial in listed), missed, attempted)
