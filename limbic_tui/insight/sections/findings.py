"""What a report opens with: a few sentences, each with its count and the command that acts on it."""

import shlex
from collections.abc import Collection, Iterator, Sequence

from limbic_tui.insight.claims import MIN_SESSIONS, Finding, among, summed
from limbic_tui.insight.course.intent import UNKNOWN
from limbic_tui.insight.course.modes import MODES, Mode
from limbic_tui.insight.course.runs import Run, grouped
from limbic_tui.insight.figures import apart
from limbic_tui.insight.sections import growth
from limbic_tui.model.text import SHORT_SESSION_ID, count

HABIT = 3  # sessions; what went wrong in fewer is an accident
SELDOM = 0.1  # of the turns; an agent that skips its checks less often needs no rule for them
UNTESTED = next(mode for mode in MODES if mode.name == "untested edits")
OWN_COMMANDS = {
    "correction": ("limbic events --lessons", "lists what you told it"),
    "missed step": ("limbic rules", "lists what you keep asking for"),
}


def of_audit(runs: Sequence[Run], written: Collection[str]) -> Iterator[Finding]:
    """The commonest ways in which sessions go wrong. `written` has the sentences of the rules that exist already."""
    seen = {mode: among(mode.name, runs, mode.happened) for mode in MODES}
    for mode in sorted(seen, key=lambda mode: -seen[mode].part):
        if seen[mode].part >= HABIT:
            yield _remedied(mode, f"In {seen[mode].counted}, {mode.means}.", seen[mode].sessions, written)


def _remedied(mode: Mode, text: str, sessions: tuple[str, ...], written: Collection[str]) -> Finding:
    if mode.rule and mode.rule not in written:
        return Finding(text, sessions, f'limbic add "{mode.rule}"', rule=mode.rule)
    if mode.name in OWN_COMMANDS:
        return Finding(text, sessions, *OWN_COMMANDS[mode.name])
    return _with_latest(text, sessions)


def _with_latest(text: str, sessions: tuple[str, ...]) -> Finding:
    return Finding(text, sessions, f"limbic replay {shlex.quote(sessions[-1][:SHORT_SESSION_ID])}", "shows the latest")


def of_periods(before: Sequence[Run], after: Sequence[Run]) -> Iterator[Finding]:
    """The failure modes that have clearly become more or less common."""
    for mode in MODES:
        then, now = (among(mode.name, period, mode.happened) for period in (before, after))
        if change := apart((then.part, then.whole), (now.part, now.whole)):
            text = f"Clearly {'up' if change > 0 else 'down'}: in {then.counted} before and {now.counted} since"
            sessions = now.sessions if change > 0 else then.sessions
            yield Finding(f"{text}, {mode.means}.", sessions, "limbic efficacy", "shows whether a rule did it")


def of_profile(runs: Sequence[Run], written: Collection[str]) -> Iterator[Finding]:
    """How often sessions go smoothly, when and where they do not, and whether the agent checks its work."""
    smooth = among("smooth", runs, growth.smooth)
    text = f"{smooth.counted} went smoothly: you corrected nothing, and no check was left failing."
    yield Finding(text, smooth.sessions, "limbic audit", "shows what goes wrong")
    if shift := growth.shift_in(runs):
        text = (
            f"It has gone {'better' if shift.better else 'worse'} since {shift.day}. Smooth sessions: {shift.counted}."
        )
        since = tuple(run.id for run in runs if run.session.ts >= shift.day)
        yield Finding(text, since, f"limbic audit --split-date {shift.day}", "shows what changed")
    yield from _areas(runs)
    yield from _kinds(runs)
    untested = summed("", runs, "turn", lambda run: (run.count("untested turns"), run.count("code turns")))
    if len(untested.sessions) >= HABIT and untested.share >= SELDOM:
        text = f"The agent ran no test, lint or build after {untested.counted} that changed code."
        yield _remedied(UNTESTED, text, untested.sessions, written)


def _kinds(runs: Sequence[Run]) -> Iterator[Finding]:
    for kind, own in grouped(runs, lambda run: [run.course.intent]).items():
        others = [run for run in runs if run.course.intent != kind]
        here, elsewhere = (among(kind, part, growth.smooth) for part in (own, others))
        differs = apart((elsewhere.part, elsewhere.whole), (here.part, here.whole))
        if differs and kind != UNKNOWN and len(own) >= MIN_SESSIONS:
            text = f"Tasks of the kind “{kind}” go {'better' if differs > 0 else 'worse'} than the rest"
            counts = f"{here.counted} were smooth, against {elsewhere.part:,} of {elsewhere.whole:,}"
            telling = tuple(run.id for run in own if growth.smooth(run) == (differs > 0))
            yield _with_latest(f"{text}: {counts}.", telling)


def _areas(runs: Sequence[Run]) -> Iterator[Finding]:
    """The busiest area that is clearly unreliable, and the busiest that is clearly reliable."""
    worked = growth.worked_areas(runs)
    for clean, own in [(clean, own) for clean, own in worked if clean.note == "unreliable"][:1]:
        corrected = tuple(run.id for run in own if run.id not in clean.sessions)
        counted = f"{len(corrected):,} of {count(len(own), 'session')}"
        yield _with_latest(f"Work in {clean.name} is unreliable: you corrected it in {counted}.", corrected)
    for clean in [clean for clean, _ in worked if clean.note == "reliable"][:1]:
        yield _with_latest(f"Work in {clean.name} is reliable: {clean.counted} drew no correction.", clean.sessions)
