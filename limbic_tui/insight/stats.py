"""Counts, by month, how often the person corrects the agent and how often a lesson has to be given again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, get_args

from msgspec import Struct
from msgspec.structs import asdict

from limbic_tui.history.projects import resolve
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.session import Session
from limbic_tui.model.text import CHARS_PER_TOKEN
from limbic_tui.propose.mining.recurrence import repeated
from limbic_tui.store.cursors import partial
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import month_of
from limbic_tui.text.remarks import conversations, remark

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle

Measure = Literal["prompts", "corrective", "lessons", "repeats", "accepts", "clean_accepts"]
MOST_SPOTS = 8


class Figures(Struct, frozen=True, kw_only=True):
    """Each rate is None while its denominator is 0."""

    prompts: int
    corrective: int
    correction_rate: float | None  # of typed prompts
    lessons: int
    repeats: int
    repeat_rate: float | None  # of lessons: those that another session gave in the 60 days before
    accepts: int
    clean_accepts: int
    clean_rate: float | None  # of accepts: those with no correction since the session's start or its accept before
    tokens_injected: int  # an estimate


class Month(Figures, frozen=True, kw_only=True):
    month: str


class Spot(Struct, frozen=True):
    """A file or a command, and the corrections that came right after the agent edited or ran it."""

    where: str
    corrections: int
    events: tuple[str, ...]


class Stats(Figures, frozen=True, kw_only=True):
    """`labellers` counts the prompts by who labelled them. `partial` is true while a replay is unfinished."""

    project: str | None
    sessions: int
    labellers: dict[str, int]
    partial: bool
    months: list[Month]
    trouble: list[Spot]


def stats(home: Home, project: str | None = None, oracle: "Oracle | None" = None) -> Stats:
    """The monthly counts of corrections and repeated lessons. With an oracle, the model labels the prompts first."""
    unfinished, scope = partial(home), resolve(home, project) if project else None
    if oracle:
        from limbic_tui.history.model_labels import read_closely  # only a model run needs the oracle's imports

        read_closely(home, oracle, scope)
    prompts = _prompts(home, scope)
    months: dict[str, Counter[str]] = defaultdict(Counter)
    for measure in get_args(Measure):
        for event in _counted(home, prompts, measure):
            months[month_of(event.ts)][measure] += 1
    for exposure in home.ledger.all(Exposure):
        if scope in (None, exposure.project):
            months[month_of(exposure.ts)]["tokens"] += round(exposure.chars / CHARS_PER_TOKEN)
    return Stats(
        **asdict(_figures(sum(months.values(), Counter()))),
        project=scope,
        sessions=len({event.session for event in prompts}),
        labellers=dict(sorted(Counter(event.labeller for event in prompts).items())),
        partial=unfinished or partial(home),
        months=[Month(month=month, **asdict(_figures(tally))) for month, tally in sorted(months.items())],
        trouble=_trouble(prompts),
    )


def behind(home: Home, measure: Measure, month: str | None = None, project: str | None = None) -> list[str]:
    """The ids of the prompts that make up a count, of one month or of all."""
    prompts = _prompts(home, resolve(home, project) if project else None)
    return [event.id for event in _counted(home, prompts, measure) if month in (None, month_of(event.ts))]


def _prompts(home: Home, scope: str | None) -> list[Event]:
    return [event for event in home.ledger.all(Event) if event.typed and scope in (None, event.project)]


def _counted(home: Home, prompts: Sequence[Event], measure: Measure) -> list[Event]:
    match measure:
        case "corrective":
            return [event for event in prompts if event.corrective]
        case "lessons":
            return [event for event in prompts if event.lesson]
        case "accepts":
            return [event for event in prompts if event.label == "accept"]
        case "repeats":
            roots = conversations({session.id: session for session in home.ledger.all(Session)})
            ids = repeated([remark(event, roots.get(event.session, "")) for event in prompts if event.lesson])
        case "clean_accepts":
            ids = set(_clean_accepts(prompts))
        case "prompts":
            return list(prompts)
    return [event for event in prompts if event.id in ids]


def _trouble(prompts: Sequence[Event]) -> list[Spot]:
    spots = defaultdict(list)
    for event in prompts:
        if event.corrective and event.step:
            _verb, _, targets = event.step.partition(" ")
            first, _, _ = targets.partition(", ")
            spots[first].append(event.id)
    worst = sorted(spots, key=lambda where: (-len(spots[where]), where))[:MOST_SPOTS]
    return [Spot(where, len(spots[where]), tuple(spots[where])) for where in worst if len(spots[where]) > 1]


def _clean_accepts(prompts: Sequence[Event]) -> Iterator[str]:
    corrected: set[str] = set()
    for event in sorted(prompts, key=lambda event: event.order):
        if event.corrective:
            corrected.add(event.session)
        elif event.label == "accept":
            if event.session not in corrected:
                yield event.id
            corrected.discard(event.session)


def _figures(tally: Counter[str]) -> Figures:
    def rate(part: str, whole: str) -> float | None:
        return tally[part] / tally[whole] if tally[whole] else None

    return Figures(
        prompts=tally["prompts"],
        corrective=tally["corrective"],
        correction_rate=rate("corrective", "prompts"),
        lessons=tally["lessons"],
        repeats=tally["repeats"],
        repeat_rate=rate("repeats", "lessons"),
        accepts=tally["accepts"],
        clean_accepts=tally["clean_accepts"],
        clean_rate=rate("clean_accepts", "accepts"),
        tokens_injected=tally["tokens"],
    )
