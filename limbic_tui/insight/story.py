"""Tells one session: what it was, what happened, and where it turned."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec import Struct

from limbic_tui.history.projects import resolve
from limbic_tui.insight.base_rates import BaseRates, base_rates
from limbic_tui.insight.course.runs import Run, area_in_words, attended
from limbic_tui.insight.reports import runs
from limbic_tui.insight.sections.audit import ENDINGS
from limbic_tui.model.clock import EPOCH, stamp
from limbic_tui.model.course import Moment
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.ids import meant_by
from limbic_tui.model.text import count, cut
from limbic_tui.store.home import Home

SMALL, LARGE = 30, 150  # steps: about the thirds of real sessions
_SAYS = {
    "backtrack": "{undone} was undone",
    "loop": "{about} failed three times running",
    "lead": "false lead: an edit of {then} did not mend {about}",
    "break": "{about} failed after {steps} steady steps; last edited: {then}",
    "broke": "a change to {then} broke {about}",
    "fix": "{about} failed, and passed after an edit of {then}",
    "setup": "{about} failed, and passed after {then}",
    "missing": "{about} was not found, and {then} worked",
    "refused": "{about} was refused as unknown",
}
_SETBACKS = ("loop", "lead", "backtrack", "break", "broke")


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

    def facts(self) -> dict[str, str]:
        """What there is to say of the work, by name. A count of none is left out."""
        work = [
            count(self.steps, "step"),
            f"{self.unneeded:,} failed or undone" if self.unneeded else "",
            f"{count(self.files, 'file')} changed" if self.files else "",
        ]
        areas = ", ".join(map(area_in_words, self.areas))
        facts = {"Work": ", ".join(filter(None, work)), "Areas": areas, "Ended": self.ending}
        return {name: words for name, words in facts.items() if words}


def look_back(home: Home, session: str, project: str | None = None) -> tuple[Story, BaseRates]:
    """One session, and how those before it had gone. `session` is its id, the start of that, or "last"."""
    every = runs(home, resolve(home, project) if project else None)
    run = _named(session, every)
    if not attended([run]):
        return story(run), BaseRates(0, "Nobody typed in this session, so it is not compared with others.")
    return story(run), base_rates([each for each in attended(every) if each.ended < run.session.ts], run)


def _named(session: str, every: Sequence[Run]) -> Run:
    found = attended(every)[-1:] if session == "last" else meant_by(session, {run.id: run for run in every})
    if len(found) > 1:
        raise LimbicError(f"{len(found)} sessions begin with {session!r}.", "Give more of the id.")
    if not found and (session == "last" or not every):
        what = "that you typed in" if every else "yet"
        raise LimbicError(f"There is no session {what}.", "`limbic doctor` shows where limbic looks for transcripts.")
    if not found:
        hint = "`limbic events --json` gives each prompt's session, and `limbic replay last` shows the latest."
        raise LimbicError(f"There is no session {session!r} whose transcript was read.", hint)
    return found[0]


def story(run: Run) -> Story:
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
    )


def turning(run: Run, moment: Moment) -> Turning:
    about, then = run.names.get(moment.about), ", ".join(f"`{name}`" for name in run.named(moment.then))
    words = _SAYS.get(moment.kind, moment.kind).format(
        about=f"`{about}`" if about else "a command",
        undone=f"an edit of `{about}`" if about else "a turn or an edit",
        then=then or ("another command" if moment.kind in ("setup", "missing") else "some files"),
        steps=moment.steps,
    )
    return Turning(stamp(EPOCH + timedelta(milliseconds=moment.at)), moment.kind, words)


def _corrections(run: Run) -> Iterator[Turning]:
    for event in run.corrections:
        kind = "chain" if event in run.corrected_again else "correction"
        yield Turning(event.ts, kind, f"you corrected it: {cut(event.text, 80)}")
