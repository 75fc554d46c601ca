"""The profile: how the agent works, how the person instructs it, and how the two have fared lately."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from limbic_tui.insight.claims import MIN_SESSIONS, Claim, Report, Topic, among, report, summed, too_little
from limbic_tui.insight.course.runs import Run
from limbic_tui.insight.figures import apart
from limbic_tui.insight.sections import findings, growth
from limbic_tui.model.event import Event

BROAD, VARIED = 3, 7  # areas, and kinds of tool: about the upper third of real sessions
TERSE = 60  # characters, or about a dozen words
EARLY = 2  # follow-ups
LATELY = 10  # sessions
TECHNICAL = re.compile(r"`|\w/\w+[/.]\w|\w\.[a-z]{1,4}\b(?<!e\.g)(?<!i\.e)|[a-z]_[a-z]|[a-z]{2}[A-Z][a-z]|\w\(\)| --\w")


def profile(runs: Sequence[Run], written: Collection[str]) -> Report:
    return report("Profile", runs, findings.of_profile(runs, written), _topics(runs))


def _topics(runs: Sequence[Run]) -> Iterator[Topic]:
    about = "Each is a share of what the agent did. More is not always better."
    yield Topic("Working style", about, tuple(_style(runs)))
    yield growth.skill(runs)
    yield growth.areas(runs)
    yield growth.episodes(runs)
    yield Topic("How you instruct", "From the part of each prompt that is kept.", tuple(_person(runs)))
    yield _lately(runs)


def _style(runs: Sequence[Run]) -> Iterator[Claim]:
    def scale(name: str, unit: str, note: str, of: Callable[[Run], tuple[int, int]]) -> Claim:
        series = growth.series([summed(name, block, unit, of) for block in growth.blocks(runs)])
        return replace(summed(name, runs, unit, of, note), series=series)

    yield scale(
        "exploring", "call", "only read or search", lambda r: (r.calls("reads", "searches", "shell looks"), r.calls())
    )
    yield scale(
        "caution", "editing turn", "look three times before the first edit",
        lambda r: (r.count("careful turns"), r.count("editing turns")),
    )  # fmt: skip
    yield scale(
        "persistence", "failed check", "are followed by another check in the same turn",
        lambda r: (r.count("retries"), r.failures("checks")),
    )  # fmt: skip
    yield scale(
        "breadth", "editing session", "change three areas or more",
        lambda r: (int(r.count("areas") >= BROAD), int(r.count("files") > 0)),
    )  # fmt: skip
    yield scale(
        "variety of tools", "session", "use seven kinds or more", lambda r: (int(len(r.course.tools) >= VARIED), 1)
    )
    yield scale("self-correction", "slip", "were put right by the agent; you corrected the rest", _slips)
    yield scale(
        "thoroughness", "code turn", "run a check after the last edit",
        lambda r: (r.count("code turns") - r.count("untested turns"), r.count("code turns")),
    )  # fmt: skip


def _slips(run: Run) -> tuple[int, int]:
    own = run.count("fix") + run.count("setup") + run.count("undone edits") // 2
    return own, own + len(run.corrections)


def _person(runs: Sequence[Run]) -> Iterator[Claim]:
    def prompts(name: str, note: str, holds: Callable[[Event], object]) -> Claim:
        return summed(name, runs, "prompt", lambda r: (sum(map(bool, map(holds, r.prompts))), len(r.prompts)), note)

    yield prompts("technical", "name a path, a symbol or an option", lambda event: TECHNICAL.search(event.text))
    yield prompts("terse", f"have at most {TERSE} characters", lambda event: len(event.text) <= TERSE)
    yield summed("quick to step in", runs, "correction", _midway, "come while the agent is still at work")
    corrected = [run for run in runs if run.corrections]
    note = "that drew a correction had it by the second follow-up"
    yield among("early to correct", corrected, lambda run: run.corrections[0] in run.replies[:EARLY], note)


def _midway(run: Run) -> tuple[int, int]:
    stopped = {following.id for event, following in pairwise(run.events) if event in run.halts}
    return sum(e.id in stopped or e.via in ("queued", "denial") for e in run.corrections), len(run.corrections)


def _lately(runs: Sequence[Run]) -> Topic:
    title, size = "Lately", min(LATELY, len(runs) // 2)
    about = f"The last {size} sessions beside all before them."
    if size < MIN_SESSIONS:
        return Topic(title, "", (), (too_little(len(runs), 2 * MIN_SESSIONS),))
    earlier, last = runs[:-size], runs[-size:]
    then, now = (
        summed("corrections", part, "follow-up", lambda r: (len(r.corrections), len(r.replies)))
        for part in (earlier, last)
    )
    going = ("about as usual", "rougher than usual", "smoother than usual")[
        apart((then.part, then.whole), (now.part, now.whole))
    ]
    known = {(run.session.project, key) for run in earlier for key in run.course.files}

    def familiar(run: Run) -> tuple[int, int]:
        return sum((run.session.project, key) in known for key in run.course.files), len(run.course.files)

    claims = (
        replace(now, note=f"{going}; it was {then.percent} before"),
        summed("familiar work", last, "changed file", familiar, "had been changed before"),
    )
    return Topic(title, about, claims)
