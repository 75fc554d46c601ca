"""What every report is made of: claims, each a count with the sessions behind it. All front ends show these."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.insight.course.runs import Run
from limbic_tui.insight.figures import wilson
from limbic_tui.model.text import count

MIN_SESSIONS = 5  # with fewer, any share is mostly chance
MOST_FINDINGS = 5
CONFOUNDS = "What else changed"  # the topic that stands beside any comparison of two periods


class Claim(Struct, frozen=True, omit_defaults=True):
    """`part` of `whole`, counted in `unit`s. `sessions` are those that make up the part."""

    name: str
    part: int
    whole: int
    unit: str
    sessions: tuple[str, ...]
    note: str = ""
    interval: tuple[float, float] | None = None  # 95%
    series: tuple[float, ...] = ()  # the share over time
    before: "Claim | None" = None  # the same count in the earlier of two periods

    @property
    def share(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    @property
    def telling(self) -> bool:
        """Whether a person is shown it. It needs enough behind it, and a zero only tells beside an interval."""
        if not self.whole:
            return len(self.sessions) >= MIN_SESSIONS
        return self.whole >= MIN_SESSIONS and bool(self.part or self.interval or (self.before and self.before.part))

    @property
    def percent(self) -> str:
        rounded = f"{self.share:.0%}" if self.whole else "-"
        return "<1%" if self.part and rounded == "0%" else rounded

    @property
    def bounds(self) -> str:
        if not self.interval:
            return ""
        low, high = self.interval
        return f"({low:.0%} to {high:.0%})"

    @property
    def counted(self) -> str:
        unit = self.unit if self.whole == 1 else f"{self.unit}s"
        return f"{short(self.part)} of {short(self.whole)} {unit}"


class Topic(Struct, frozen=True):
    """One section of a report. `lines` say what no count can, or why there is no claim."""

    title: str
    about: str
    claims: tuple[Claim, ...]
    lines: tuple[str, ...] = ()


class Finding(Struct, frozen=True):
    """A sentence with its count, the sessions behind it, and the command that acts on it."""

    text: str
    sessions: tuple[str, ...]
    command: str
    does: str = ""  # what the command does, where that is not plain
    rule: str = ""  # the sentence that the command would add


class Report(Struct, frozen=True, kw_only=True):
    """An audit or a profile. `enough` is false where the history is too short for it, and `note` then says so."""

    title: str
    project: str | None = None
    sessions: int
    enough: bool
    note: str
    partial: bool = False  # a replay is unfinished
    findings: tuple[Finding, ...] = ()
    topics: tuple[Topic, ...] = ()

    @property
    def tables(self) -> list[Topic]:
        """The topics as a person is shown them. Scripts get every claim."""
        thinned = (replace(topic, claims=tuple(c for c in topic.claims if c.telling)) for topic in self.topics)
        return [topic for topic in thinned if topic.claims or topic.lines]


def report(title: str, runs: Sequence[Run], findings: Iterable[Finding], topics: Iterable[Topic]) -> Report:
    """`findings` and `topics` are not read where the history is too short, so they may be generators that need one."""
    if len(runs) < MIN_SESSIONS:
        note = f"{too_little(len(runs), MIN_SESSIONS)} `limbic replay` reads what is new."
        return Report(title=title, sessions=len(runs), enough=False, note=note)
    return Report(
        title=title,
        sessions=len(runs),
        enough=True,
        note=f"{count(len(runs), 'session')} that you typed in, {span(runs)}.",
        findings=tuple(islice(findings, MOST_FINDINGS)),
        topics=tuple(topic for topic in topics if topic.claims or topic.lines),
    )


def too_little(has: int, needs: int, noun: str = "session") -> str:
    return f"Too little history: {count(has, noun)}, and this needs {needs}."


def span(runs: Sequence[Run]) -> str:
    first, last = runs[0].session.ts[:10], runs[-1].session.ts[:10]
    return first if first == last else f"{first} to {last}"


def short(number: int) -> str:
    for size, letter in ((10**9, "B"), (10**6, "M")):
        if number >= size:
            return f"{number / size:.1f}{letter}"
    return f"{number:,}"


def among(
    name: str, runs: Sequence[Run], holds: Callable[[Run], object], note: str = "", bounds: bool = False
) -> Claim:
    """The sessions in which something holds."""
    ids = tuple(run.id for run in runs if holds(run))
    low, high = wilson(len(ids), len(runs))
    return Claim(name, len(ids), len(runs), "session", ids, note, (round(low, 3), round(high, 3)) if bounds else None)


def summed(name: str, runs: Sequence[Run], unit: str, of: Callable[[Run], tuple[int, int]], note: str = "") -> Claim:
    """A part and a whole that each session adds to."""
    pairs = [of(run) for run in runs]
    ids = tuple(run.id for run, (part, _) in zip(runs, pairs, strict=True) if part)
    return Claim(name, sum(part for part, _ in pairs), sum(whole for _, whole in pairs), unit, ids, note)


def largest(claims: Iterable[Claim]) -> tuple[Claim, ...]:
    """Those that happened at all, the highest count first."""
    return tuple(sorted((claim for claim in claims if claim.part), key=lambda claim: (-claim.part, claim.name)))
