"""The audit: how sessions go wrong, what gets corrected, which tools fail, and where the tokens go."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from statistics import median

from msgspec.structs import replace

from limbic_tui.insight.claims import (
    CONFOUNDS,
    MIN_SESSIONS,
    Claim,
    Report,
    Topic,
    among,
    largest,
    report,
    span,
    summed,
)
from limbic_tui.insight.course.modes import MODES
from limbic_tui.insight.course.runs import Run, area_names, grouped
from limbic_tui.insight.figures import apart
from limbic_tui.insight.sections import findings
from limbic_tui.model.course import Leg
from limbic_tui.model.project import project_name
from limbic_tui.model.text import count

ENDINGS = {
    "committed": "committed", "checked": "checks passing", "unchecked": "code changed, unchecked",
    "failing": "a check failing", "edited": "no code changed", "no edits": "no file edited",
    "elsewhere": "notes or outside files only", "interrupted": "interrupted",
}  # fmt: skip
LABELS = {
    "correction": "did the wrong thing", "fix_request": "left it broken", "challenge": "was doubted",
    "rephrase": "had to be asked again",
}  # fmt: skip
BY_AREA, MOST_AREAS = "Corrections by area", 6
SHIFT = 0.15  # of the sessions must move from one group to another, for the mix to count as changed
LONGER = 1.5  # times as many prompts in the usual session


def audit(runs: Sequence[Run], written: Collection[str]) -> Report:
    """`written` has the sentences of the rules that exist already, which no finding suggests again."""
    return report("Audit", runs, findings.of_audit(runs, written), _topics(runs))


def _topics(runs: Sequence[Run]) -> Iterator[Topic]:
    wrong = (among(mode.name, runs, mode.happened, mode.means) for mode in MODES)
    yield Topic(
        "How sessions go wrong",
        "A session can go wrong in several ways, and a long one has more room to.",
        _ranked(wrong),
    )
    endings = (among(words, runs, partial(_ended, name)) for name, words in ENDINGS.items())
    yield Topic("How they end", "The state of the work at the last step.", _ranked(endings))
    labels = (summed(words, runs, "follow-up", partial(_labelled, label)) for label, words in LABELS.items())
    yield Topic("What gets corrected", "Follow-ups are your prompts after a session's first.", _ranked(labels))
    kinds = grouped(runs, lambda run: [run.course.intent])
    rates = (summed(kind, own, "follow-up", _corrections) for kind, own in kinds.items())
    yield Topic("Corrections by kind of task", "Follow-ups that correct the agent.", _ranked(rates))
    yield Topic(BY_AREA, "Turns whose edits lay mostly there, and were then corrected.", _areas(runs))
    tools = sorted({name for run in runs for name in run.course.tools})
    used = (summed(name, runs, "call", partial(_calls, name)) for name in tools)
    yield Topic("Tools used", "Checks are tests, linters and builds. Subagents' calls count.", largest(used))
    failed = (summed(name, runs, "call", partial(_failures, name)) for name in tools)
    yield Topic("Tools that fail", "A check that finds a fault counts as failed.", _ranked(failed))
    yield from _tokens(runs, kinds)


def _ranked(claims: Iterator[Claim]) -> tuple[Claim, ...]:
    return tuple(sorted((claim for claim in claims if claim.whole), key=lambda claim: (-claim.share, claim.name)))


def _areas(runs: Sequence[Run]) -> tuple[Claim, ...]:
    name = area_names(runs)

    def turns(area: str, run: Run) -> tuple[int, int]:
        own = [at for at, leg in enumerate(run.course.legs) if name(run, leg.area) == area]
        return sum(at in run.corrected for at in own), len(own)

    worked = grouped(runs, lambda run: {name(run, leg.area) for leg in run.course.legs} - {""})
    most = largest(summed(area, own, "turn", partial(turns, area)) for area, own in worked.items())[:MOST_AREAS]
    return _ranked(iter(most))


def _ended(ending: str, run: Run) -> bool:
    return run.course.ending == ending


def _labelled(label: str, run: Run) -> tuple[int, int]:
    return sum(event.label == label for event in run.replies), len(run.replies)


def _corrections(run: Run) -> tuple[int, int]:
    return len(run.corrections), len(run.replies)


def _calls(tool: str, run: Run) -> tuple[int, int]:
    return run.course.tools.get(tool, (0, 0))[0], run.calls()


def _failures(tool: str, run: Run) -> tuple[int, int]:
    calls, failures = run.course.tools.get(tool, (0, 0))
    return failures, calls


def _tokens(runs: Sequence[Run], kinds: dict[str, list[Run]]) -> Iterator[Topic]:
    def share(name: str, part: Callable[[Run], int], size: Callable[[Leg], int] = _new) -> Claim:
        return summed(name, runs, "token", lambda run: (part(run), sum(map(size, run.course.legs))))

    def every(leg: Leg) -> int:
        return _new(leg) + leg.cached

    def of_kind(kind: str, run: Run) -> int:
        return sum(map(_new, run.course.legs)) if run.course.intent == kind else 0

    sorts = (
        share("read from the cache", lambda run: sum(leg.cached for leg in run.course.legs), size=every),
        share("new input", lambda run: sum(leg.fresh for leg in run.course.legs), size=every),
        share("output", lambda run: sum(leg.out for leg in run.course.legs), size=every),
    )
    yield Topic("Tokens", "Each message counts once. Some transcripts record too little output.", largest(sorts))
    corrected = share("work that was then corrected", lambda run: sum(_new(run.course.legs[n]) for n in run.corrected))
    tasks = largest(share(kind, partial(of_kind, kind)) for kind in kinds)
    about = "New input and output. A turn was corrected if your next prompt corrects the agent."
    yield Topic("Where tokens go", about, (corrected, *tasks) if tasks else ())


def _new(leg: Leg) -> int:
    return leg.fresh + leg.out


def compared(runs: Sequence[Run], day: str, given: Counter[str]) -> Report:
    """The sessions before a day beside those from it on. `given` counts the rules delivered to each session."""
    before, after = [run for run in runs if run.session.ts < day], [run for run in runs if run.session.ts >= day]
    title, sizes = f"Audit, before and from {day}", f"{count(len(before), 'session')} before and {len(after):,} from"
    if min(len(before), len(after)) < MIN_SESSIONS:
        note = f"Too little history: {sizes} {day}, and each period needs {MIN_SESSIONS}."
        return Report(title=title, sessions=len(runs), enough=False, note=note)
    earlier = {(topic.title, claim.name): claim for topic in _topics(before) for claim in topic.claims}
    topics = [
        replace(topic, claims=tuple(_beside(claim, earlier.get((topic.title, claim.name))) for claim in topic.claims))
        for topic in _topics(after)
        if topic.claims and topic.title != BY_AREA  # each period has its own busiest areas
    ]
    about = (
        "Two periods are no experiment. `limbic efficacy` compares sessions of the same days, with a rule and without."
    )
    lines = tuple(_confounds(before, after, given)) or ("None that limbic can see.",)
    found = report(title, runs, findings.of_periods(before, after), [Topic(CONFOUNDS, about, (), lines), *topics])
    return replace(found, note=f"{sizes} that day: {span(before)}, and {span(after)}.")


def _beside(claim: Claim, before: Claim | None) -> Claim:
    """A claim with the earlier period's count, and a note if it has clearly changed.

    Only sessions are near enough to independent for a test: calls and tokens come in runs.
    """
    if before is None:  # a list of the largest has left it out, or it did not come up
        before = Claim(claim.name, 0, 0, claim.unit, ())
    change = apart((before.part, before.whole), (claim.part, claim.whole))
    note = {0: "", 1: "clearly up", -1: "clearly down"}[change] if claim.unit == "session" else ""
    return replace(claim, before=replace(before, note=""), note=note)


def _confounds(before: Sequence[Run], after: Sequence[Run], given: Counter[str]) -> Iterator[str]:
    mixes: dict[str, Callable[[Run], str]] = {
        "Model": lambda run: run.session.model or "unknown",
        "Agent": lambda run: run.session.agent,
        "Project": lambda run: project_name(run.session.project),
        "Kind of task": lambda run: run.course.intent,
        "Labeller": lambda run: run.prompts[-1].labeller,
        "Rules from limbic": lambda run: "some given" if given[run.id] else "none given",
    }
    for name, of in mixes.items():
        old, new = Counter(map(of, before)), Counter(map(of, after))
        shift, most = max((new[value] / len(after) - old[value] / len(before), value) for value in new)
        if shift >= SHIFT:
            then, now = f"{old[most]:,} of {len(before):,}", f"{new[most]:,} of {len(after):,}"
            yield f"{name}: {most} in {then} sessions before, {now} after."
    earlier, later = (median(len(run.prompts) for run in period) for period in (before, after))
    if max(earlier, later) >= LONGER * min(earlier, later):
        yield f"Length: the usual session had {earlier:g} prompts before, {later:g} after."
