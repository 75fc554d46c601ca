"""The part of the profile that follows time and place: skill by kind of task, reliable areas, and episodes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.insight.claims import MIN_SESSIONS, Claim, Topic, among, span
from limbic_tui.insight.course.intent import UNKNOWN
from limbic_tui.insight.course.runs import Run, area_names, grouped
from limbic_tui.insight.figures import apart, wilson
from limbic_tui.model.clock import moment
from limbic_tui.model.project import project_name
from limbic_tui.model.text import count

MOST_BLOCKS = 12
PLATEAU, LEVEL = 20, 0.1  # sessions, and how near the shares of their two halves must be
RELIABLE, UNRELIABLE = 0.65, 0.6  # what the whole interval must lie above, or below
NARROW = 0.3  # an interval that says something, though it is neither
MOST_AREAS, MOST_UNTRIED, MOST_EPISODES = 12, 4, 8
PAUSE, LONGEST = 7, 30  # days: a longer pause starts a new episode, and so does this much time


def blocks(runs: Sequence[Run]) -> list[Sequence[Run]]:
    """Equal runs of sessions, so that each point of a plot is as sure as the next."""
    number = min(len(runs) // MIN_SESSIONS, MOST_BLOCKS)
    return [runs[len(runs) * at // number : len(runs) * (at + 1) // number] for at in range(number)]


def series(claims: Sequence[Claim]) -> tuple[float, ...]:
    shares = tuple(round(claim.share, 3) for claim in claims if claim.whole)
    return shares if len(shares) > 1 else ()


def smooth(run: Run) -> bool:
    return not run.corrections and run.course.ending != "failing"


def skill(runs: Sequence[Run]) -> Topic:
    claims = tuple(
        replace(
            among(kind, own, smooth, trend(own), bounds=True),
            series=series([among(kind, block, smooth) for block in blocks(own)]),
        )
        for kind, own in grouped(runs, lambda run: [run.course.intent]).items()
    )
    return Topic("Skill by kind of task", "Sessions with no correction that left no check failing.", claims)


class Shift(NamedTuple):
    """The day on which smooth sessions became clearly more or less common."""

    day: str
    better: bool
    counted: str


def shift_in(runs: Sequence[Run]) -> Shift | None:
    """Many days are tried, so a change counts only if the intervals before and after it do not overlap."""
    good, total = [0, *accumulate(map(smooth, runs))], len(runs)
    days = [run.session.ts[:10] for run in runs]
    cuts = [
        at
        for at in range(MIN_SESSIONS, total - MIN_SESSIONS + 1)
        if days[at] != days[at - 1] and apart((good[at], at), (good[-1] - good[at], total - at))
    ]
    if not cuts:
        return None
    at = max(cuts, key=lambda at: abs(good[at] - good[-1] * at / total))
    before, since = good[at], good[-1] - good[at]
    return Shift(
        days[at], since / (total - at) > before / at, f"{before} of {at} before, {since} of {total - at} since"
    )


def trend(runs: Sequence[Run]) -> str:
    if len(runs) < 2 * MIN_SESSIONS:
        return "too few to tell a trend"
    if shift := shift_in(runs):
        return f"{'breakthrough' if shift.better else 'setback'} on {shift.day}: {shift.counted}"
    half = len(runs) // 2
    first, second = (among("", part, smooth).share for part in (runs[:half], runs[half:]))
    return "plateau" if len(runs) >= PLATEAU and abs(second - first) <= LEVEL else "no clear change"


def worked_areas(runs: Sequence[Run]) -> list[tuple[Claim, list[Run]]]:
    """Each area, the busiest first: its uncorrected sessions with a verdict as their note, and all of its sessions."""
    name = area_names(runs)

    def worked(run: Run) -> set[str]:
        return {name(run, leg.area) for leg in run.course.legs if leg.area in run.names}

    def clean(area: str, run: Run) -> bool:
        return all(name(run, key) != area for at in run.corrected if (key := run.course.legs[at].area) in run.names)

    found = [(among(area, own, partial(clean, area), bounds=True), own) for area, own in grouped(runs, worked).items()]
    return [(replace(claim, note=verdict(claim.part, claim.whole)), own) for claim, own in found]


def areas(runs: Sequence[Run]) -> Topic:
    name, tried = area_names(runs), [claim for claim, _ in worked_areas(runs)]
    edited = {name(run, key) for run in runs for key in run.course.areas if key in run.names}
    edited |= {claim.name for claim in tried}
    read = grouped(runs, lambda run: {name(run, key) for key in run.course.visited if key in run.names} - edited)
    untried = [
        Claim(area, 0, 0, "session", tuple(run.id for run in own), f"untried: read in {count(len(own), 'session')}")
        for area, own in list(read.items())[:MOST_UNTRIED]
    ]
    about = (
        "Sessions whose work in an area drew no correction, with the 95% interval. "
        f"Reliable: all of it lies above {RELIABLE:.0%}. Unreliable: all of it below {UNRELIABLE:.0%}."
    )
    return Topic("Where it is reliable", about, (*tried[:MOST_AREAS], *untried))


def verdict(clean: int, sessions: int) -> str:
    low, high = wilson(clean, sessions)
    if sessions < MIN_SESSIONS:
        return "hardly tried"
    between = "mixed" if high - low <= NARROW else "not clear yet"
    return "reliable" if low >= RELIABLE else "unreliable" if high <= UNRELIABLE else between


def episodes(runs: Sequence[Run]) -> Topic:
    projects = grouped(runs, lambda run: [project_name(run.session.project)])
    found = [part for own in projects.values() for part in _parts(own)]
    found = [part for part in found if len(part) > 1] or found
    chosen = sorted(sorted(found, key=len)[-MOST_EPISODES:], key=lambda part: part[0].session.ts)
    claims = []
    for part in chosen:
        kinds = [kind for kind in grouped(part, lambda run: [run.course.intent]) if kind != UNKNOWN][:2]
        places = [area for area in grouped(part, lambda run: run.named(run.course.areas[:2])) if area != "./"][:2]
        note = " and ".join(kinds) or "mixed work"
        note += f" in {', '.join(places)}" if places else ""
        where = f"{project_name(part[0].session.project)}: " if len(projects) > 1 else ""
        claims.append(among(span(part), part, smooth, where + note))
    about = "The busiest stretches of work, oldest first, and their sessions with no correction or failing check."
    return Topic("History in episodes", about, tuple(claims))


def _parts(runs: Sequence[Run]) -> Iterator[list[Run]]:
    part = [runs[0]]
    for run in runs[1:]:
        pause, length = ((moment(run.session.ts) - moment(part[at].session.ts)).days for at in (-1, 0))
        if pause >= PAUSE or length >= LONGEST:
            yield part
            part = []
        part.append(run)
    yield part
