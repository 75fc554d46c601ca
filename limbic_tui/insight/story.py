"""Tells one session: what it was, what would have been predicted, what happened, and where it turned."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec import Struct

from limbic_tui.history.project_files import TOP
from limbic_tui.insight.claims import too_little
from limbic_tui.insight.course.history import Run
from limbic_tui.insight.course.modes import MODES, outcomes
from limbic_tui.insight.forecast.risks import MIN_EARLIER, Forecast, ended
from limbic_tui.insight.sections.audit import ENDINGS
from limbic_tui.model.clock import EPOCH, stamp
from limbic_tui.model.course import Moment
from limbic_tui.model.text import count, cut

SMALL, LARGE = 30, 150  # steps: about the thirds of real sessions
_SAYS = {
    "backtrack": "went back on {file}",
    "loop": "{about} failed three times running",
    "lead": "false lead: an edit of {then} did not mend {about}",
    "break": "{about} failed after {steps} steady steps; last edited: {then}",
    "broke": "a change to {then} broke {about}",
    "fix": "{about} failed, and passed after an edit of {then}",
    "setup": "{about} failed, and passed after {then}",
    "missing": "{about} was not found, and {then} worked",
    "refused": "{about} was refused as unknown",
}
USUAL = (
    "This is how your sessions usually go wrong, and it is the same for any task: "
    "no forecast from the first prompt has proved better on them."
)
ADJUSTED = (
    "This is how your sessions usually go wrong. A chance from the model has proved better than the base rate on them, "
    "but it follows your recent sessions too, and says little about this task."
)
_SETBACKS = ("loop", "lead", "backtrack", "break", "broke")


class Risk(Struct, frozen=True):
    """`chance` is the model's where it has beaten the base rate on the sessions before, and else the base rate."""

    mode: str
    means: str
    chance: float
    basis: str  # "model" or "base rate"
    base_rate: float
    skill: float | None  # the model's Brier skill on those sessions
    part: int
    whole: int
    sessions: tuple[str, ...]  # the earlier ones in which it happened
    sign: str
    prevention: str
    happened: bool | None = None

    @property
    def percent(self) -> str:
        """The chance as a percentage, which is never shown as 0% or 100%."""
        return "<1%" if self.chance < 0.01 else ">99%" if self.chance > 0.99 else f"{self.chance:.0%}"


class Premortem(Struct, frozen=True, kw_only=True):
    intent: str
    sessions: int
    enough: bool
    note: str
    risks: tuple[Risk, ...] = ()
    strategies: tuple[str, ...] = ()  # those in force that concern the task, the best fit first


class Turning(Struct, frozen=True):
    ts: str
    kind: str
    words: str


class Story(Struct, frozen=True, kw_only=True):
    """`unneeded` counts failed calls, edits that were undone, and edits that did not mend what they were meant to."""

    session: str
    project: str
    started: str
    intent: str
    size: str
    steps: int
    files: int
    other_files: int  # notes, locks and files outside the project
    areas: list[str]
    steady: int  # the most steps without a failed check or edit
    unneeded: int
    ending: str
    turned: Turning | None
    moments: list[Turning]
    predicted: Premortem

    def facts(self) -> dict[str, str]:
        others = count(self.other_files, "note or outside file", "notes or outside files")
        changed = f"{count(self.files, 'file')} changed"
        if self.other_files:
            changed += f", and {others}"
        return {
            "Task": f"{self.intent}, {self.size}: {count(self.steps, 'step')}, {changed}",
            "Areas": ", ".join("top folder" if area == TOP else area for area in self.areas) or "none changed",
            "Path": f"{count(self.steady, 'steady step')} in a row; {self.unneeded:,} failed or undone",
            "Ended": self.ending,
        }


def happenings(runs: Sequence[Run]) -> list[list[str]]:
    """For each failure mode, the sessions that had it, in the order in which they ended.

    A forecast drew on those at the start of each list, which had ended by then.
    """
    rows = [(run.id, outcomes(run)) for run in sorted(runs, key=ended)]
    return [[id for id, happened in rows if happened[at]] for at in range(len(MODES))]


def premortem(forecast: Forecast, seen: Sequence[Sequence[str]], intent: str, run: Run | None = None) -> Premortem:
    """Turns a forecast into the risks that are shown.

    `seen` is what `happenings` gives. With `run`, each risk says whether it came true.
    """
    if forecast.earlier < MIN_EARLIER:
        note = too_little(forecast.earlier, MIN_EARLIER, "earlier session")
        return Premortem(intent=intent, sessions=forecast.earlier, enough=False, note=note)
    risks = [
        Risk(
            mode.name, mode.means, round(float(forecast.shown[at]), 3),
            "model" if forecast.trusted[at] else "base rate",
            round(float(forecast.base[at]), 3), round(float(forecast.skill[at]), 3) if forecast.scored else None,
            int(forecast.counts[at]), forecast.earlier, tuple(seen[at][: int(forecast.counts[at])]),
            mode.sign, mode.prevention, outcomes(run)[at] if run else None,
        )
        for at, mode in enumerate(MODES)
    ]  # fmt: skip
    note = f"From {count(forecast.earlier, 'earlier session')}. {ADJUSTED if forecast.trusted.any() else USUAL}"
    ranked = tuple(sorted(risks, key=lambda risk: -risk.chance))
    return Premortem(intent=intent, sessions=forecast.earlier, enough=True, note=note, risks=ranked)


def story(run: Run, predicted: Premortem) -> Story:
    course, steps = run.course, run.session.steps
    blamed = {each.at for each in course.moments if each.kind == "broke"}
    own = (turning(run, each) for each in course.moments if each.kind != "break" or each.at not in blamed)
    moments = sorted([*own, *_corrections(run)], key=lambda each: (each.ts, each.kind))
    # A chain, or else a correction, is where the person saw it turn. Without one, the agent's own first setback is.
    turned = next(
        (each for kinds in (("chain",), ("correction",), _SETBACKS) for each in moments if each.kind in kinds), None
    )
    failures = sum(failed for _, failed in course.tools.values())
    return Story(
        session=run.id,
        project=run.session.project,
        started=run.session.ts,
        intent=course.intent,
        size="small" if steps < SMALL else "large" if steps >= LARGE else "medium",
        steps=steps,
        files=run.count("files"),
        other_files=run.count("other files"),
        areas=run.named(course.areas),
        steady=run.count("steady"),
        unneeded=min(failures + run.count("undone edits") + run.count("edits astray"), steps),
        ending=ENDINGS.get(course.ending, course.ending),
        turned=turned,
        moments=moments,
        predicted=predicted,
    )


def turning(run: Run, moment: Moment) -> Turning:
    about, then = run.names.get(moment.about), ", ".join(f"`{name}`" for name in run.named(moment.then))
    words = _SAYS.get(moment.kind, moment.kind).format(
        about=f"`{about}`" if about else "a command",
        file=f"`{about}`" if about else "its work",
        then=then or ("another command" if moment.kind in ("setup", "missing") else "some files"),
        steps=moment.steps,
    )
    return Turning(stamp(EPOCH + timedelta(milliseconds=moment.at)), moment.kind, words)


def _corrections(run: Run) -> Iterator[Turning]:
    for event, following in zip(run.replies, [*run.replies[1:], None], strict=False):
        if event.corrective:
            kind = "chain" if following and following.corrective else "correction"
            yield Turning(event.ts, kind, f"you corrected it: {cut(event.text, 80)}")
