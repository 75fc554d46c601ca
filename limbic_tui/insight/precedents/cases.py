"""Turns sessions into cases: something came up, and these were the answers. Each shape of strategy has its own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from limbic_tui.checks.sets import PATHS
from limbic_tui.history.project_files import TOP
from limbic_tui.insight.course.runs import Run

WIDE = 20  # files; a session that changes more ties none of them to another
OPENING = 2  # prompts that say what a session is about
# Anyone who knows the language would run these.
_OBVIOUS = re.compile(
    r"(?:go|cargo|dotnet|swift) (?:build|test|vet|check|clippy)|xcodebuild|(?:python3? -m )?pytest|mypy|tsc"
)
_ONE_TO_A_FOLDER = re.compile(
    r"(?i)(?:index|__init__|mod|lib|main|page|layout|route|types|utils|readme|skill|package|cargo|pyproject)\."
)
_WORD = re.compile(r"(?<![\w/.@#-])[a-z][a-z-]{3,19}(?![\w/@-]|\.\w)")


class Case(NamedTuple):
    """`answers` is empty where the subject came up and nothing that has a name answered it."""

    shape: str
    subject: str
    answers: tuple[str, ...]
    run: Run
    by: str = ""  # the command that ran a test
    coarse: bool = False  # the subject is a test's file, which says less than the test

    @property
    def telling(self) -> bool:
        """Whether the case can be evidence for a strategy.

        A wide session is counted with the rest, but no strategy rests on it.
        """
        return self.shape not in ("together", "topic") or self.run.count("files") <= WIDE


def cases_of(run: Run) -> Iterator[Case]:
    """At most one for each shape and subject, so that every count is of sessions."""
    merged: dict[tuple[str, str], Case] = {}
    for case in (*_moments(run), *_edits(run)):
        old = merged.get((case.shape, case.subject))
        both = old._replace(answers=tuple(dict.fromkeys((*old.answers, *case.answers)))) if old else case
        merged[case.shape, case.subject] = both
    return iter(merged.values())


def _moments(run: Run) -> Iterator[Case]:
    for moment in run.course.moments:
        about, then, by = run.names.get(moment.about), tuple(run.named(moment.then)), run.names.get(moment.by, "")
        if moment.kind == "fix":
            # That a failing test was mended by changing the test is no news.
            sources = tuple(name for name in then if not PATHS["<tests>"](name))
            suite = dict(run.course.suites).get(moment.at, 0)
            for key in (moment.about, suite):
                yield from (Case("fix", name, sources, run, by, key == suite) for name in run.named([key]))
        elif not about:
            continue
        elif moment.kind in ("setup", "missing"):
            yield Case(moment.kind, about, then, run)
        elif moment.kind == "refused":
            yield Case("refused", about, (about,), run)
        elif moment.kind == "broke":
            yield from (Case("fragile", name, (about,), run) for name in then if not PATHS["<tests>"](name))
    # A command that works now speaks against a strategy that says it does not.
    yield from (Case(shape, name, (), run) for name in run.session.commands for shape in ("missing", "refused"))


def _edits(run: Run) -> Iterator[Case]:
    files = tuple(run.named(run.course.files))
    passed = tuple(name for name in run.named(run.course.passed) if not _OBVIOUS.fullmatch(name))
    yield from (Case("fragile", name, (), run) for name in files if "checks" in run.course.tools)
    if run.count("code turns"):
        yield from (Case("proof", area, passed, run) for area in run.named(run.course.areas[:1]) if area != TOP)
    corrected = {run.course.legs[at].area for at in run.corrected}
    for key in dict.fromkeys(leg.area for leg in run.course.legs if run.replies):
        for area in run.named([key]):
            if area != TOP:
                yield Case("rough", area, (area,) if key in corrected else (), run)
    if not run.course.files:
        return
    sources = tuple(name for name in files if not PATHS["<tests>"](name))
    yield from (Case("together", name, files, run) for name in sources)
    said = " ".join(event.text for event in run.prompts[:OPENING]).lower()
    yield from (Case("topic", word, sources, run) for word in dict.fromkeys(_WORD.findall(said)))


def moved(runs: Sequence[Run]) -> set[str]:
    """The files that seem to have moved: after the last edit of each, the edits of its one namesake began.

    A move is seldom a step of any session. A wrong guess only withholds a strategy until the file is edited again.
    """
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    for at, run in enumerate(runs):
        for path in run.named(run.course.files):
            first.setdefault(path, at)
            last[path] = at
    namesakes = defaultdict(list)
    for path in first:
        namesakes[path.rpartition("/")[2]].append(path)
    pairs = (paths for name, paths in namesakes.items() if len(paths) == 2 and not _ONE_TO_A_FOLDER.match(name))
    return {old for old, new in pairs if last[old] <= first[new] and last[old] < last[new]}
