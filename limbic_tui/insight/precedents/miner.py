"""The miner for strategies: precedents that held often enough, and lately enough, to tell an agent."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from limbic_tui.history.project_files import kindred, stem
from limbic_tui.insight.course.runs import Run
from limbic_tui.insight.figures import apart, wilson
from limbic_tui.insight.precedents.cases import Case, cases_of, moved
from limbic_tui.insight.precedents.shapes import SHAPES, language_of, name_of, sentence, trigger
from limbic_tui.model.candidate import Candidate
from limbic_tui.model.clock import moment
from limbic_tui.model.rule import GLOBAL, fingerprint

MINER = "strategy"
DECAY = 0.95  # of its confidence that a strategy keeps for each month without being confirmed
MONTH = 30.44 * 86400
FADED = 0.3  # below this confidence a strategy is not proposed, and one in force is offered for retirement
HIGHEST_RANK = 0.35  # of a sure strategy, which puts it below every correction that is more likely real than not
SESSIONS_READ = 400  # the latest of each project; older ones tell of code that has moved on
MOST_OF_A_SHAPE, MOST_OF_A_PROJECT, MOST = 2, 4, 6  # waiting at one time
MOST_ANSWERS = 8  # that are tried for one subject
LIFT = 3.0  # times as often as in other sessions that a file must be the answer, or it is only a busy file


class Strategy(NamedTuple):
    """`cases` are all the sessions in which its subject came up, oldest first."""

    shape: str
    subject: str
    answer: str
    cases: tuple[Case, ...]
    scope: str
    stale: bool = False  # it names a file that has moved or gone

    @property
    def hits(self) -> list[Case]:
        return [case for case in self.cases if self.answer in case.answers]

    @property
    def paths(self) -> list[str]:
        """The files and folders of the project that it names."""
        return [getattr(self, part) for part in SHAPES[self.shape].paths]

    @property
    def origin(self) -> str:
        """Names it whatever its counts and its scope, so that a rule which was decided is never proposed again."""
        return f"{MINER}:{self.shape}-{fingerprint([self.subject, self.answer])[:8]}"

    def confidence(self, now: str) -> float:
        """One standard error under its share of hits, less 5% for each month since the last of them."""
        hits = self.hits
        return faded(wilson(len(hits), len(self.cases), z=1.0)[0], hits[-1].run.session.ended, now)


def faded(confidence: float, confirmed: str, now: str) -> float:
    months = max((moment(now) - moment(confirmed)).total_seconds(), 0) / MONTH
    return float(confidence * DECAY**months)


def precedents(runs: Sequence[Run], keep: Iterable[str] = ()) -> Iterator[tuple[Strategy, bool]]:
    """Each strategy that holds, with True; and with False each one of the origins `keep` that no longer does."""
    projects: dict[str, list[Run]] = defaultdict(list)
    for run in runs:
        projects[run.session.project].append(run)
    portable: dict[tuple[str, str], list[Case]] = defaultdict(list)
    wanted = set(keep)
    for project, own in projects.items():
        latest = own[-SESSIONS_READ:]
        subjects: dict[tuple[str, str], list[Case]] = defaultdict(list)
        for case in (case for run in latest for case in cases_of(run)):
            subjects[case.shape, case.subject].append(case)
        editing = [run for run in latest if run.course.files]
        busy = Counter(name for run in editing for name in run.named(run.course.files))
        gone = moved(editing)
        spots = [case for (shape, _), cases in subjects.items() if shape == "rough" for case in cases]
        for (shape, subject), cases in subjects.items():
            if SHAPES[shape].portable:
                portable[shape, subject] += cases
            for found in _answered(cases, project):
                holds = _holds(found) and _stands_out(found, busy, len(editing), spots)
                if holds or (wanted and found.origin in wanted):
                    stale = not gone.isdisjoint(found.paths)
                    yield found._replace(stale=stale), holds and not stale
    for cases in portable.values():
        for found in _answered(sorted(cases, key=lambda case: case.run.session.ts), GLOBAL):
            holds = _holds(found) and len({case.run.session.project for case in found.hits}) > 1
            if holds or found.origin in wanted:
                yield found, holds


def _answered(cases: list[Case], scope: str) -> Iterator[Strategy]:
    if len(cases) > 1:
        shape, subject = cases[0].shape, cases[0].subject
        answers = Counter(answer for case in cases if case.telling for answer in case.answers)
        for answer, times in answers.most_common(MOST_ANSWERS):
            if times > 1 and (shape not in ("together", "fix") or not kindred(answer, subject)):
                yield Strategy(shape, subject, answer, tuple(cases), scope)


def _holds(found: Strategy) -> bool:
    shape, hits = SHAPES[found.shape], found.hits
    if sum(case.telling for case in hits) < shape.sessions or len(hits) < shape.share * len(found.cases):
        return False
    lately = found.answer in found.cases[-1].answers or (shape.share < 1 and found.answer in found.cases[-2].answers)
    # The sessions of one afternoon are one piece of work, and a fork repeats its parent.
    days = {case.run.session.ts[:10] for case in hits if not case.run.session.parent}
    return lately and len(days) >= shape.days and (found.shape != "topic" or _speaks_of(found))


def _speaks_of(found: Strategy) -> bool:
    """Whether a strategy's word names its file.

    A word must be in the path of its file. Among thousands of other words, some go with a file by chance.
    """
    *folders, name = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", found.answer).lower().split("/")
    if stem(found.answer) == found.subject:  # nobody needs telling that the README is README.md
        return False
    words = re.split(r"[^a-z]+", " ".join([*folders[1:], name]))
    return found.subject.rstrip("s") in [word.rstrip("s") for word in words]


def _stands_out(found: Strategy, busy: Counter[str], sessions: int, spots: Sequence[Case]) -> bool:
    """Whether it beats its base rate: how often other sessions change its file, or other areas are corrected."""
    hits, others = len(found.hits), sessions - len(found.cases)
    share, elsewhere = hits / len(found.cases), busy[found.answer] - hits
    if found.shape == "rough":
        rest = [bool(case.answers) for case in spots if case.subject != found.subject]
        return apart((sum(rest), len(rest)), (hits, len(found.cases))) > 0
    if found.shape == "fix":  # a whole build or suite mostly fails in whatever file is being worked on
        return share > (LIFT if found.subject == found.hits[-1].by else 1) * elsewhere / (others + 1)
    if found.shape in ("together", "topic"):
        return others > 0 and share >= LIFT * (elsewhere + 1) / (others + 1)
    return True


def chosen(found: Iterable[Strategy], now: str, decided: Container[tuple[str, str]] = ()) -> list[Strategy]:
    """The best of the strategies, without twins: one for each subject and each answer, and the wider of two scopes.

    Those whose origin and scope are `decided` come first, so that a twin is not offered in their place.
    """
    ranked = sorted(found, key=lambda e: (-_worth(e, now), e.scope, e.cases[-1].coarse, e.subject, e.answer))
    ranked.sort(key=lambda each: (each.origin, each.scope) not in decided)
    wide = {each.origin for each in ranked if each.scope == GLOBAL}
    kept: list[Strategy] = []
    for each in ranked:
        if each.confidence(now) < FADED or (each.scope != GLOBAL and each.origin in wide):
            continue
        alike = [old for old in kept if (old.scope, old.shape) == (each.scope, each.shape)]
        if not any({old.subject, old.answer} & {each.subject, each.answer} for old in alike):
            kept.append(each)
    return kept


def few(found: Iterable[Strategy]) -> list[Strategy]:
    """As many as may wait in the Inbox. The next come as these are decided."""
    taken: Counter[object] = Counter()
    kept = []
    for each in found:
        if taken[each.scope] < MOST_OF_A_PROJECT and taken[each.scope, each.shape] < MOST_OF_A_SHAPE:
            taken.update([each.scope, (each.scope, each.shape)])
            kept.append(each)
    return kept[:MOST]


def _worth(found: Strategy, now: str) -> float:
    return SHAPES[found.shape].worth * found.confidence(now)


def candidate(found: Strategy, now: str) -> Candidate:
    hits, shape = found.hits, SHAPES[found.shape]
    language = language_of([case.run for case in hits], found.subject) if found.scope == GLOBAL else ""
    said = shape.seen.format(subject=found.subject, answer=found.answer)
    check: dict[str, Any] = trigger(found.shape, found.subject, hits[-1].by, language)
    streak = next((at for at, case in enumerate(reversed(found.cases)) if found.answer not in case.answers), len(hits))
    return Candidate(
        text=sentence(found.shape, found.subject, found.answer, (len(hits), len(found.cases), streak), language),
        evidence=tuple(case.run.cited(said) for case in hits),
        name=name_of(found.shape, found.subject, found.answer),
        rank=HIGHEST_RANK * _worth(found, now),
        origin=found.origin,
        scope=found.scope,
        kind="strategy",
        level="remind",
        check=check,
        advice=standing(found.confidence(now), hits[-1].run.session.ended),
    )


def standing(confidence: float, confirmed: str) -> str:
    return f"Confidence {confidence:.0%}, last confirmed on {confirmed[:10]}."
