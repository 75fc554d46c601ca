"""The part of the profile that follows time and place: skill by kind of task, reliable areas, and episodes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from msgspec.structs import replace

from limbic_tui.insight.claims import MIN_SESSIONS, Claim, Topic, among, span
from limbic_tui.insight.course.history import Run, area_names, grouped
from limbic_tui.insight.course.intent import UNKNOWN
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


def _smooth(run: Run) -> bool:
    return not run.corrections and run.course.ending != "failing"


def skill(runs: Sequence[Run]) -> Topic:
    claims = tuple(
        replace(
            among(kind, own, _smooth, trend(own), bounds=True),
            series=series([among(kind, block, _smooth) for block in blocks(own)]),
        )
        for kind, own in grouped(runs, lambda run: [run.course.intent]).items()
    )
    return Topic("Skill by kind of task", "Sessions with no correction that left no check failing.", claims)


def trend(runs: Sequence[Run]) -> str:
    """Says whether smooth sessions became more or less common, and on which day.

    Many days are tried, so a change counts only if the intervals before and after it do not overlap.
    """
    good, total = [0, *accumulate(map(_smooth, runs))], len(runs)
    if total < 2 * MIN_SESSIONS:
        return "too few to tell a trend"
    cuts = {
        at: ((good[at], at), (good[-1] - good[at], total - at)) for at in range(MIN_SESSIONS, total - MIN_SESSIONS + 1)
    }
    steps = [(abs(good[at] - good[-1] * at / total), at) for at, pair in cuts.items() if apart(*pair)]
    if steps:
        _, at = max(steps)
        (good_before, before), (good_since, since) = cuts[at]
        name = "breakthrough" if good_since / since > good_before / before else "setback"
        return f"{name} on {runs[at].session.ts[:10]}: {good_before} of {before} before, {good_since} of {since} since"
    (good_before, before), (good_since, since) = cuts[total // 2]
    change = abs(good_since / since - good_before / before)
    return "plateau" if total >= PLATEAU and change <= LEVEL else "no clear change"


def areas(runs: Sequence[Run]) -> Topic:
    name = area_names(runs)

    def worked(run: Run) -> set[str]:
        return {name(run, leg.area) for leg in run.course.legs if leg.area in run.names}

    def clean(area: str, run: Run) -> bool:
        return all(name(run, key) != area for at in run.corrected if (key := run.course.legs[at].area) in run.names)

    tried = grouped(runs, worked)
    claims = [among(area, own, partial(clean, area), bounds=True) for area, own in list(tried.items())[:MOST_AREAS]]
    edited = {name(run, key) for run in runs for key in run.course.areas if key in run.names} | tried.keys()
    read = grouped(runs, lambda run: {name(run, key) for key in run.course.visited if key in run.names} - edited)
    untried = [
        Claim(area, 0, 0, "session", tuple(run.id for run in own), f"untried: read in {count(len(own), 'session')}")
        for area, own in list(read.items())[:MOST_UNTRIED]
    ]
    about = (
        "Sessions whose work in an area drew no correction, with the 95% interval. "
        f"Reliable: all of it lies above {RELIABLE:.0%}. Unreliable: all of it below {UNRELIABLE:.0%}."
    )
    return Topic(
        "Where it is reliable", about, (*(replace(c, note=verdict(c.part, c.whole)) for c in claims), *untried)
    )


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
        claims.append(among(span(part), part, _smooth, where + note))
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
